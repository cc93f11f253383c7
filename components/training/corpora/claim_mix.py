"""What the claim heads are trained on: people's labels, NLI pairs and generated claims."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy

from ...errors import InputError
from ...evidence.limits import check_claims
from ..generated.claim_templates import template_claims
from ..generated.corruptions import corrupted_claims
from .claim_corpora import LabelledClaim, read_claim_corpora
from .public_corpora import Split, read_split

# Nine in ten of RAGTruth's sentences are supported, and each costs a pass of the encoder.
_SUPPORTED_KEPT = 0.25
_NLI_PAIRS, _TEMPLATE_ROUNDS, _CORRUPTIONS_A_SOURCE = 900, 16, 6


def is_whole_answer(claim: LabelledClaim) -> bool:
    """Every sentence of these is kept, so that whole answers can be scored."""
    return claim.answer is not None and int(claim.group) % 6 == 1


def claim_mix(data: Path, limit: int = 0) -> list[LabelledClaim]:
    """The same for every run. `limit` cuts each corpus to its first claims."""
    rng = random.Random(0)
    labelled = [
        claim
        for claim in read_claim_corpora(data)
        if not (claim.answer and claim.supported)
        or is_whole_answer(claim)
        or rng.random() < _SUPPORTED_KEPT
    ]
    parser = spacy.load("en_core_web_sm", exclude=["ner"])
    articles = {c.group: c.source for c in labelled if c.corpus == "ragtruth_summary"}
    corruptions = (
        claim
        for group, source in articles.items()
        for claim in corrupted_claims(parser, source, group, _CORRUPTIONS_A_SOURCE, rng)
    )
    claims = [*labelled, *corruptions, *template_claims(_TEMPLATE_ROUNDS, rng), *_pairs(data, rng)]
    return _first_of_each([claim for claim in claims if _is_checkable(claim)], limit)


def _pairs(data: Path, rng: random.Random) -> Iterator[LabelledClaim]:
    """MNLI's mismatched pairs, which no bundled encoder has seen, some among other sentences."""
    rows = rng.sample(list(read_split(data, Split.MNLI_MISMATCHED)), _NLI_PAIRS)
    for number, ((premise, hypothesis), label) in enumerate(rows):
        lines = [premise, *(row.pair[0] for row in rng.sample(rows, rng.randint(0, 2)))]
        rng.shuffle(lines)
        yield LabelledClaim("mnli", str(number), "\n\n".join(lines), hypothesis, label)


def _is_checkable(claim: LabelledClaim) -> bool:
    try:
        check_claims([claim.claim])
    except InputError:
        return False
    return True


def _first_of_each(claims: Sequence[LabelledClaim], limit: int) -> list[LabelledClaim]:
    by_corpus: dict[str, list[LabelledClaim]] = {}
    for claim in claims:
        by_corpus.setdefault(claim.corpus, []).append(claim)
    return [claim for corpus in by_corpus.values() for claim in corpus[: limit or None]]
