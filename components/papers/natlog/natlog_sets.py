"""The sets that the natural-logic runs train and are scored on, by name."""

import random
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path

from ...files.proof_corpora import PROOF_CORPORA
from ...scoring.gold import Gold
from ...scoring.proof_scores import ProofItem
from ...training.corpora.public_corpora import Split, read_split
from .systematicity import systematicity_splits

# A training corpus, and the sets that its models are scored on.
CORPORA = {
    "snli": ("snli_test", "help", "med", "monli", "two_hop", "esnli_test"),
    "systematicity": tuple(
        f"systematicity_{split}" for split in ("train", "test", "test_adverb", "test_preposition")
    ),
}

_systematicity = cache(systematicity_splits)


def read_set(data: Path, name: str, limit: int | None) -> Iterable[ProofItem]:
    """SNLI streams. The monotonicity sets are sorted by kind, so a limit samples them."""
    corpus, _, split = name.partition("_")
    if corpus == "snli":
        rows = read_split(data, Split[name.upper()], limit or 0)
        return (ProofItem(*pair, gold) for pair, gold in rows)
    if corpus == "systematicity":
        pairs = islice(_systematicity()[split], limit)
        return (ProofItem(one.premise, one.hypothesis, Gold(one.label.value)) for one in pairs)
    items = list(PROOF_CORPORA[name](data))
    return random.Random(0).sample(items, limit) if limit and limit < len(items) else items
