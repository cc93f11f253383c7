"""What the claim heads are trained on: people's labels, NLI pairs and generated claims."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from spacy.language import Language

from ...doc.claim import Claim
from ...logic.labels import Gold
from ...models.parser import Parses
from ...pipeline.claims.readers import Reader
from ...pipeline.claims.splitting.answer_reader import read_answer
from ...reading.limits import check_question, check_source
from ...reading.sources.source import Source
from ..generated.claim_templates import template_claims
from ..generated.corruptions import corrupted_claims
from .claim_corpora import LabelledText, read_claim_corpora
from .public_corpora import Split, read_split

# Nine in ten of RAGTruth's sentences are supported, and each costs a pass of the encoder.
_SUPPORTED_KEPT = 0.15
_NLI_PAIRS, _TEMPLATE_ROUNDS, _CORRUPTIONS_A_SOURCE = 900, 16, 6


@dataclass(frozen=True, slots=True)
class LabelledClaim:
    """One claim of a labelled text, as `check` reads it."""

    text: LabelledText
    source: Source
    claim: Claim
    gold: Gold

    @property
    def supported(self) -> bool:
        return self.gold is Gold.ENTAILMENT

    def marks(self, start: int, end: int) -> bool:
        """Of offsets in the answer."""
        return any(fault.start < end and start < fault.end for fault in self.text.faults)


def is_whole_answer(text: LabelledText) -> bool:
    """Every claim of these is kept, so that whole answers can be scored."""
    return text.corpus.startswith("ragtruth") and int(text.group) % 6 == 1


def claim_mix(data: Path, parser: Language, limit: int = 0) -> list[LabelledText]:
    """The same for every run. `limit` cuts each corpus to its first texts."""
    rng = random.Random(0)
    labelled = list(_first_of_each(read_claim_corpora(data), limit))
    articles = {t.group: str(t.source) for t in labelled if t.corpus == "ragtruth_summary"}
    corruptions = (
        claim
        for group, source in articles.items()
        for claim in corrupted_claims(parser, source, group, _CORRUPTIONS_A_SOURCE, rng)
    )
    generated = [*corruptions, *_pairs(data, rng), *template_claims(_TEMPLATE_ROUNDS)]
    return [*labelled, *_first_of_each(generated, limit)]


def labelled_claims(
    texts: Iterable[LabelledText], reader: Reader, parser: Language
) -> Iterator[LabelledClaim]:
    """All the claims of these texts, but for most supported sentences of answers."""
    for given, run in groupby(texts, key=lambda text: text.source):
        source = Source(check_source(given), reader.count_pieces)
        for text in run:
            with parser.memory_zone():
                question = check_question(text.question)
                claims = read_answer(text.answer, question, source, Parses(parser))
            labelled = {claim.start: _labelled(text, source, claim) for claim in claims}
            is_sampled = text.corpus.startswith("ragtruth") and not is_whole_answer(text)
            for each in labelled.values():
                before = each.claim.antecedent
                if before is not None and not labelled[before].supported:
                    each = replace(each, claim=each.claim.without_antecedent())
                chance = random.Random(each.claim.written).random()
                if not is_sampled or not each.supported or chance < _SUPPORTED_KEPT:
                    yield each


def _labelled(text: LabelledText, source: Source, claim: Claim) -> LabelledClaim:
    if not isinstance(text.answer, str):
        return LabelledClaim(text, source, claim, text.gold)
    golds = [f.gold for f in text.faults if f.start < claim.end and claim.start < f.end]
    gold = Gold.CONTRADICTION if Gold.CONTRADICTION in golds else next(iter(golds), Gold.ENTAILMENT)
    return LabelledClaim(text, source, claim, gold)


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
