"""What the claim heads are trained on: people's labels, NLI pairs and generated claims."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spacy.language import Language

from ... import InputError
from ...doc.claim import Claim
from ...logic.labels import Gold
from ...pipeline.claims.cases import Case, judge_of, rerun, retrieved_cases
from ...reading.sources.json_values import is_json
from ...reading.sources.text_statements import text_statements
from ..generated.claim_templates import template_claims
from ..generated.corruptions import corrupted_claims
from ..generated.tool_logs import tool_claims
from .claim_corpora import LabelledText, read_claim_corpora
from .dialogue_corpus import CONFIRMING, COURTEOUS, QUOTING, read_sgd
from .evidence_corpora import read_checkcovid, read_condaqa, read_infotabs
from .public_corpora import Split, read_split
from .written_claims import read_written

# Nine in ten of RAGTruth's sentences are supported, and each costs a pass of the encoder.
_SUPPORTED_KEPT = 0.12
# The share that is read of corpora whose claims are many and much alike.
_KEPT = {"contractnli": 0.35, "summedits": 0.6, "wice_words": 0.5, "infotabs": 0.09}
_KEPT |= {QUOTING: 0.2, CONFIRMING: 0.6, COURTEOUS: 0, "ragtruth_data2txt": 0.5}
_NLI_PAIRS, _TEMPLATE_ROUNDS, _CORRUPTIONS_A_SOURCE = 400, 6, 3
WRITTEN = ("rules", "manuals", "contexts")
_TOOL_CLAIMS, _COPIES = 250, 200


class LabelledClaim(NamedTuple):
    """One claim of a labelled text, as `check` reads it, with the evidence retrieved for it."""

    text: LabelledText
    case: Case
    gold: Gold

    @property
    def supported(self) -> bool:
        return self.gold is Gold.ENTAILMENT

    def marks(self, start: int, end: int) -> bool:
        """Whether these offsets in the answer overlap a marked fault."""
        return any(fault.start < end and start < fault.end for fault in self.text.faults)


def is_whole_answer(text: LabelledText) -> bool:
    """Whether every claim of this text is kept, so that it can be scored as a whole answer."""
    return text.corpus.startswith("ragtruth") and int(text.group) % 12 == 1


def is_for_adapters(text: LabelledText) -> bool:
    """Whether a text is reserved for training the adapters.

    The heads learn from other sources, or they would trust the encoder too much.
    """
    if text.corpus.startswith("ragtruth"):
        return int(text.group) % 6 == 5
    is_shared = text.corpus in (*WRITTEN, QUOTING, CONFIRMING)
    return is_shared and crc32(text.group.encode()) % 5 < (4 if text.corpus == "contexts" else 3)


def claim_mix(data: Path, written: Path, parser: Language, limit: int = 0) -> list[LabelledText]:
    """Build the claim heads' texts, the same in every run. `limit` keeps each corpus's first."""
    rng = random.Random(0)
    own = [text for name in WRITTEN for text in read_written(written / f"{name}.txt", data)]
    real = [
        *read_claim_corpora(data),
        *read_infotabs(data, "dev"),
        *read_checkcovid(data, "dev"),
        *read_condaqa(data, range(4, 5)),
        *read_sgd(data),
    ]
    drawn = _sampled(text for text in (*real, *own) if not is_for_adapters(text))
    labelled = [_among_others(t, own, rng) if t.corpus in WRITTEN[:2] else t for t in drawn]
    labelled = list(_first_of_each(labelled, limit))
    articles = {t.group: str(t.source) for t in labelled if t.corpus == "ragtruth_summary"}
    corruptions = (
        claim
        for group, source in articles.items()
        for claim in corrupted_claims(parser, source, group, _CORRUPTIONS_A_SOURCE, rng)
    )
    generated = [*corruptions, *_pairs(data, rng), *template_claims(range(_TEMPLATE_ROUNDS))]
    generated += [*tool_claims(_TOOL_CLAIMS, seed=0), *_copies(labelled, rng)]
    return [*labelled, *_first_of_each(generated, limit)]


def _sampled(texts: Iterable[LabelledText]) -> Iterator[LabelledText]:
    for text in texts:
        is_drawn = random.Random(f"{text.group}{text.answer}").random() < _KEPT.get(text.corpus, 1)
        if is_drawn or is_whole_answer(text):
            yield text


def _among_others(
    text: LabelledText, others: Sequence[LabelledText], rng: random.Random
) -> LabelledText:
    """Mix the text's passage with up to three others, as a real answer's source would be."""
    chosen = text, *rng.sample(others, rng.randint(0, 3))
    passages = list(dict.fromkeys(str(each.source) for each in chosen))
    return replace(text, source="\n\n".join(rng.sample(passages, len(passages))))


def labelled_claims(nlp: Language, texts: Iterable[LabelledText]) -> Iterator[LabelledClaim]:
    """The texts' labelled claims. Most of RAGTruth's supported sentences are left out."""
    for text in texts:
        try:
            cases = retrieved_cases(nlp, (text.source, text.answer, text.question))
        except InputError:  # A few of the corpora's pages are not in English.
            continue
        golds = {case.claim.start: _gold(text, case.claim) for case in cases}
        is_sampled = text.corpus.startswith("ragtruth") and not is_whole_answer(text)
        for case in cases:
            claim = case.claim
            if claim.antecedent is not None and golds[claim.antecedent] is not Gold.ENTAILMENT:
                alone = case._replace(claim=claim.without_antecedent())
                (case,) = rerun(nlp, [alone], before=judge_of(nlp).name)
            is_lucky = random.Random(claim.written).random() < _SUPPORTED_KEPT
            if not is_sampled or golds[claim.start] is not Gold.ENTAILMENT or is_lucky:
                yield LabelledClaim(text, case, golds[claim.start])


def _gold(text: LabelledText, claim: Claim) -> Gold:
    if not isinstance(text.answer, str):
        return text.gold
    golds = [f.gold for f in text.faults if f.start < claim.end and claim.start < f.end]
    return Gold.CONTRADICTION if Gold.CONTRADICTION in golds else next(iter(golds), Gold.ENTAILMENT)


def _copies(texts: Sequence[LabelledText], rng: random.Random) -> Iterator[LabelledText]:
    """Supported claims that copy a line of a real source word for word."""
    documents = {
        text.source: text
        for text in texts
        if isinstance(text.source, str) and not is_json(text.source) and text.corpus != "contexts"
    }
    for source, text in rng.sample(list(documents.items()), min(len(documents), _COPIES)):
        statements = text_statements(source, 0, 0, lambda _: True)
        if lines := [each.text for each in statements if each.text.count(" ") > 1]:
            yield LabelledText("copies", text.group, source, [rng.choice(lines)], Gold.ENTAILMENT)


def _pairs(data: Path, rng: random.Random) -> Iterator[LabelledText]:
    """MNLI's mismatched pairs, which no bundled encoder has seen, some among other sentences."""
    worded = (
        row
        for row in read_split(data, Split.MNLI_MISMATCHED)
        if all(any(map(str.isalnum, side)) for side in row.pair)
    )
    rows = rng.sample(list(worded), _NLI_PAIRS)
    for number, ((premise, hypothesis), label) in enumerate(rows):
        lines = [premise, *(row.pair[0] for row in rng.sample(rows, rng.randint(0, 2)))]
        rng.shuffle(lines)
        yield LabelledText("mnli", str(number), "\n\n".join(lines), [hypothesis], label)


def _first_of_each(texts: Iterable[LabelledText], limit: int) -> Iterator[LabelledText]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts[text.corpus] += 1
        if not limit or counts[text.corpus] <= limit:
            yield text
