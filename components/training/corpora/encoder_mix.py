"""What the adapters are trained on. docs/reference/training.md gives the reasons."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, permutations
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import srsly
from spacy.language import Language

from ...doc.answer import noted
from ...doc.claim import ClaimKind
from ...logic.labels import Gold, Label
from ...models.encoders.hub import CROSS_ENCODER
from ...models.parser import PARSER, shared_parser
from ...pipeline.claims.windows import windows
from ...pipeline.loading import load
from ...reading.sources.text_statements import text_statements
from ...reading.terms import content_terms
from ..generated.absences import absence_claims
from ..generated.claim_templates import template_claims
from ..generated.fact_pairs import fact_pairs
from ..generated.proved_edits import proved_edits
from ..generated.role_pairs import TRAINING_WORDS, role_pairs
from ..generated.rule_pairs import limit_pairs, rule_pairs
from ..generated.tool_logs import tool_claims
from .claim_corpora import LabelledText, read_contractnli, read_ragtruth
from .claim_mix import WRITTEN, is_for_adapters, labelled_claims
from .dialogue_corpus import CONFIRMING, QUOTING, read_sgd
from .evidence_corpora import read_checkcovid, read_condaqa, read_infotabs
from .public_corpora import LabelledPair, Split, mismatched_half, sample_split
from .written_claims import read_written, written_blocks

Item = TypeVar("Item")

# The most lessons of each kind.
_SIZES = {
    "mnli": 3200,
    "mismatched": 2600,
    "snli": 1800,
    "phrases": 1200,
    "strangers": 1000,
    "neighbours": 1300,
    "facts": 1000,
    "rules": 700,
    "edits": 1000,
    "roles": 400,
    "specifications": 700,
    "situations": 1200,
    "templates": 250,
    "ragtruth": 460,
    "unmentioned": 200,
    "infotabs": 260,
    "checkcovid": 160,
    "condaqa": 300,
    QUOTING: 460,
    CONFIRMING: 260,
    "tools": 600,
    "qed": 360,
    "topics": 360,
    "limits": 300,
}
PLAIN_PAIRS = "mnli mismatched snli phrases strangers neighbours facts edits specifications".split()
_WRITTEN_REPEATS, _DRAWN = 2, 5
_EVIDENCE_PIECES, _TABLE_PIECES, _LOG_PIECES = 150, 70, 110
_TOPIC_WORDS = 3
# The claim heads are trained on rounds below these.
_TEMPLATE_ROUNDS = range(100, 112)


class Lesson(NamedTuple):
    """A training pair for an adapter. Without `gold`, the target is the encoder's own verdict."""

    kind: str
    premise: str
    hypothesis: str
    gold: Gold | None


def encoder_mix(data: Path, written: Path, limit: int = 0) -> list[Lesson]:
    """Build the adapters' lessons. `limit` caps the number of each kind."""
    rng, pairs, checker = random.Random(0), load(encoder=CROSS_ENCODER), load("small", task="check")
    sizes = {kind: min(size, limit or size) for kind, size in _SIZES.items()}
    mnli = sample_split(data, Split.MNLI_TRAIN, _DRAWN * sizes["mnli"], seed=1)
    snli = sample_split(data, Split.SNLI_TRAIN, sizes["snli"], seed=1)
    own = [text for name in WRITTEN for text in read_written(written / f"{name}.txt", data)]
    answers = [
        text
        for task in ("summary", "qa", "data2txt")
        for text in read_ragtruth(data, task)
        if is_for_adapters(text)
    ]
    rules = _sentences(text for text in own if text.corpus != "contexts")
    documents = [rules, _sentences(read_contractnli(data)), _sentences(answers)]

    def some(kind: str, items: Iterable[Item], times: int = 1) -> list[Item]:
        every = list(items)
        return rng.sample(every, min(len(every), times * sizes[kind]))

    def claims(kind: str, texts: Iterable[LabelledText], room: int = _EVIDENCE_PIECES) -> Any:
        return _evenly(_with_evidence(checker, some(kind, texts, 2), room), sizes[kind], rng)

    edited = [
        sentence
        for share, texts in zip((3, 1, 1), documents, strict=True)
        for sentence in some("edits", [*chain(*texts)])[: share * sizes["edits"] // 3]
    ]
    together = [*documents, _true_of_one_table(data), [[*chain(*rules)]]]
    specifications = written_blocks(written / "specifications.txt")
    replies = [text for text in read_sgd(data) if is_for_adapters(text)]
    absences = list(
        absence_claims(data, written, _topics([t for t in own if t.corpus != "contexts"]))
    )
    generated = list(template_claims(_TEMPLATE_ROUNDS))
    labelled: dict[str, Iterable[LabelledPair]] = {
        "strangers": _strangers(
            mnli[: 2 * sizes["strangers"]], snli, [*documents[0], *documents[1]], rng
        ),
        "neighbours": _not_entailed(pairs, _neighbours(together, sizes["neighbours"], rng)),
        "facts": fact_pairs(sizes["facts"], rng),
        "rules": rule_pairs(sizes["rules"], random.Random(1)),
        "edits": _evenly(
            proved_edits(shared_parser(PARSER), pairs, edited, rng), sizes["edits"], rng
        ),
        "roles": (
            LabelledPair((each.premise, each.hypothesis), each.label)
            for each in role_pairs(TRAINING_WORDS, sizes["roles"], seed=1)
        ),
        "specifications": (
            LabelledPair(pair, Gold.NEUTRAL)
            for pair in some("specifications", chain(*(permutations(s, 2) for s in specifications)))
        ),
        "situations": claims("situations", (t for t in generated if t.corpus == "situations")),
        "templates": claims("templates", (t for t in generated if t.corpus != "situations")),
        "unmentioned": _with_evidence(checker, some("unmentioned", _unmentioned(own, rng)), 80),
        "ragtruth": claims("ragtruth", answers),
        "infotabs": claims("infotabs", read_infotabs(data, "train"), _TABLE_PIECES),
        "checkcovid": claims("checkcovid", read_checkcovid(data, "train")),
        "condaqa": claims("condaqa", read_condaqa(data, range(1, 4))),
        **{
            kind: claims(kind, (t for t in replies if t.corpus == kind), _LOG_PIECES)
            for kind in (QUOTING, CONFIRMING)
        },
        "tools": claims("tools", tool_claims(2 * sizes["tools"], seed=1), _LOG_PIECES),
        **{
            kind: claims(kind, (t for t in absences if t.corpus == kind), _TABLE_PIECES + 20)
            for kind in ("qed", "topics")
        },
        "written": _WRITTEN_REPEATS
        * [
            *_with_evidence(checker, [t for t in own if is_for_adapters(t)][: limit or None]),
            *_both_ways(list(read_written(written / "requirements.txt", data))[: limit or None]),
        ],
        "limits": limit_pairs(sizes["limits"], random.Random(1)),
    }
    kept = {
        "mnli": _easily_lost(mnli, sizes["mnli"]),
        "mismatched": _easily_lost(
            some("mismatched", mismatched_half(data, taught=True), 2), sizes["mismatched"]
        ),
        "snli": [row.pair for row in snli],
        "phrases": some("phrases", _linked_phrases(pairs, [*snli[::3], *mnli[:200]])),
    }
    return [
        *(Lesson(kind, *pair, None) for kind, rows in kept.items() for pair in rows),
        *(Lesson(kind, *pair, gold) for kind, rows in labelled.items() for pair, gold in rows),
    ]


def read_lessons(path: Path) -> list[Lesson]:
    rows = srsly.read_jsonl(path)
    return [Lesson(**row | {"gold": row["gold"] and Gold(row["gold"])}) for row in rows]


def _sentences(texts: Iterable[LabelledText]) -> list[list[str]]:
    """Each source's whole sentences of a modest length."""
    sources = dict.fromkeys(text.source for text in texts if isinstance(text.source, str))
    return [
        [
            each.text
            for each in text_statements(source, 0, 0, lambda _: True)
            if 6 <= len(each.text.split()) <= 32 and each.text[0].isupper() and each.text[-1] == "."
        ]
        for source in sources
        if not source.startswith("{")
    ]


def _topics(texts: Iterable[LabelledText]) -> dict[str, list[str]]:
    """Each source's short subjects and objects."""
    sources = list(dict.fromkeys(str(text.source) for text in texts))
    return {
        source: [
            re.sub(r"^(?:an?|your?|our|any|all) ", "", chunk.text.lower())
            for chunk in doc.noun_chunks
            if chunk.root.pos_ == "NOUN" and chunk.root.dep_ in ("nsubj", "nsubjpass", "dobj")
            if len(chunk) <= _TOPIC_WORDS
            and len(chunk.root) > 4
            and all(token.is_alpha for token in chunk)
        ]
        for source, doc in zip(sources, shared_parser(PARSER).pipe(sources), strict=True)
    }


def _unmentioned(texts: Sequence[LabelledText], rng: random.Random) -> Iterator[LabelledText]:
    """Neutral claims, made by giving a true claim another text's source."""
    true = [text for text in texts if text.supported and not text.question]
    for text, other in zip(true, rng.sample(true, len(true)), strict=True):
        if other.group != text.group:
            yield replace(text, source=other.source, gold=Gold.NEUTRAL)


def _easily_lost(rows: Sequence[LabelledPair], size: int) -> list[tuple[str, str]]:
    """Choose the pairs whose verdicts training would most easily spoil.

    Half are contradictions that share few words, since those look most like unrelated pairs.
    """

    def overlap(row: LabelledPair) -> float:
        stated, claimed = map(content_terms, row.pair)
        return len(stated & claimed) / (len(claimed) or 1)

    opposed = sorted((row for row in rows if row.label is Gold.CONTRADICTION), key=overlap)
    others = [row for row in rows if row.label is not Gold.CONTRADICTION]
    return [row.pair for row in (*opposed[: size // 2], *others[: size // 2])]


def _strangers(
    mnli: Sequence[LabelledPair],
    snli: Sequence[LabelledPair],
    documents: Sequence[list[str]],
    rng: random.Random,
) -> Iterator[LabelledPair]:
    """Neutral pairs of unrelated sentences. Never two captions: in SNLI, those show one scene."""
    others = [[row.pair[1] for row in snli], [*chain(*documents)], [row.pair[1] for row in mnli]]
    for first, second in zip(mnli[::2], mnli[1::2], strict=True):
        if rng.random() < 0.7:
            yield LabelledPair((first.pair[0], second.pair[1]), Gold.NEUTRAL)
        else:
            premise, hypothesis = (rng.choice(each) for each in rng.sample(others, 2))
            yield LabelledPair((premise, hypothesis), Gold.NEUTRAL)


def _true_of_one_table(data: Path) -> list[list[str]]:
    true: dict[str, list[str]] = defaultdict(list)
    for text in read_infotabs(data, "train"):
        true[text.group] += text.answer if text.supported else []
    return list(true.values())


def _neighbours(
    corpora: Sequence[Sequence[list[str]]], size: int, rng: random.Random
) -> Iterator[tuple[str, str]]:
    """Two sentences of one document, which both hold."""
    for documents in corpora:
        usable = [sentences for sentences in documents if len(set(sentences)) > 1]
        for sentences in rng.choices(usable, k=size // len(corpora)):
            first, second = rng.sample(sorted(set(sentences)), 2)
            yield first, second


def _not_entailed(nlp: Language, pairs: Iterable[tuple[str, str]]) -> Iterator[LabelledPair]:
    texts: Any = list(pairs)
    for pair, doc in zip(texts, nlp.pipe(texts), strict=True):
        if doc._.label != Label.ENTAILMENT:
            yield LabelledPair(pair, Gold.NEUTRAL)


def _with_evidence(
    checker: Language, texts: Iterable[LabelledText], room: int = _EVIDENCE_PIECES
) -> Iterator[LabelledPair]:
    """Claims of one sentence, as `check` puts them to the encoder."""
    for _, (source, _, claim, notes), gold in labelled_claims(checker, texts):
        rankings = noted(notes, "retrieved")
        is_one = len(rankings) == len(claim.parts) == 1 and claim.kind is ClaimKind.SENTENCE
        if is_one and (found := windows(source, claim.text, rankings[0], room)):
            yield LabelledPair((source.read(found.wide), claim.text), gold)


def _both_ways(texts: Iterable[LabelledText]) -> Iterator[LabelledPair]:
    for text in texts:
        pair = str(text.source), text.answer[0]
        yield from (LabelledPair(each, text.gold) for each in (pair, pair[::-1]))


def _evenly(pairs: Iterable[LabelledPair], size: int, rng: random.Random) -> list[LabelledPair]:
    """Up to half of `size` that are entailed, and as many that are not."""
    every = list(pairs)
    rng.shuffle(every)
    return [
        pair
        for is_entailed in (True, False)
        for pair in [p for p in every if (p.label is Gold.ENTAILMENT) is is_entailed][: size // 2]
    ]


def _linked_phrases(nlp: Language, rows: Sequence[LabelledPair]) -> list[tuple[str, str]]:
    """Pairs of linked phrases, since the link and relation heads ask about phrases alone."""
    pairs: Any = [row.pair for row in rows]
    texts = (
        (link.premise.text.lower(), link.hypothesis.text.lower())
        for doc in nlp.pipe(pairs)
        for link in doc._.explanation.links
        if link.premise and link.hypothesis
    )
    return [pair for pair in dict.fromkeys(texts) if pair[0] != pair[1]]
