"""What a link head is taught to point at: the links whose repair undoes the encoder's verdict."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...english.swaps import fault_of
from ...links import candidate_links, pair_text
from ...logic.epr.repair import fewest_swaps
from ...logic.labels import FAULTS, LABELS, Label
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats


def repaired_links(encoder: CrossEncoder, docs: Sequence[Doc]) -> Floats:
    """(links, FAULTS): 1 for a cause, 0 for another link of its pair, and NaN where not known."""

    def judge(pairs: list[tuple[str, str]]) -> list[dict[Label, float] | None]:
        fitting = [pair for pair in pairs if encoder.count_pieces(*pair) <= encoder.max_pieces]
        shares = dict(zip(fitting, np.exp(encoder.classify(fitting)).tolist(), strict=True))
        return [dict(zip(LABELS, shares[p], strict=True)) if p in shares else None for p in pairs]

    links = [candidate_links(doc) for doc in docs]
    targets = [np.full((len(each), len(FAULTS)), np.nan, dtype=np.float32) for each in links]
    readings = encoder.read([pair_text(doc) for doc in docs])
    verdicts = [LABELS[reading.log_probs.argmax()] for reading in readings]
    faults = {n: fault_of(docs[n], label) for n, label in enumerate(verdicts) if label in FAULTS}
    for n, mended in zip(faults, fewest_swaps(list(faults.values()), judge), strict=True):
        if mended:
            causes = {links[n][swap.link].hypothesis: swap.link for swap in mended.swaps}
            for row, link in enumerate(links[n]):
                # Another partner of a repaired phrase might have served as well.
                if link.hypothesis is not None and causes.get(link.hypothesis, row) == row:
                    targets[n][row, FAULTS.index(verdicts[n])] = link.hypothesis in causes
    return np.vstack(targets)
