"""How each link of a pair would be repaired, and which repairs undo the encoder's verdict."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc, Span

from ...doc.links import candidate_links, pair_text
from ...doc.pair import side_texts, to_phrase
from ...english.syntax.phrases import PhraseKind
from ...english.syntax.roles import Role
from ...english.syntax.spacing import collapse
from ...logic.epr.repair import FaultyPair, Swap, fewest_swaps
from ...logic.labels import FAULTS, LABELS, Label
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats

_DISPENSABLE = (Role.OBLIQUE, Role.OTHER)


def fault_of(doc: Doc, label: Label) -> FaultyPair:
    """A pair's possible repairs: swap a phrase for its partner, or drop a neutral addition."""
    phrases, swaps = doc.spans["phrases"], []
    roles = phrases.attrs["roles"]
    # The least similar partners are the likeliest cause.
    for number, link in sorted(enumerate(candidate_links(doc)), key=lambda x: x[1].similarity):
        p, h = link.premise, link.hypothesis
        if h is None or (p is None and label is not Label.NEUTRAL):
            continue
        added = not link.sure and (roles[h] in _DISPENSABLE or roles[h] != roles[p or 0])
        own = to_phrase(phrases[h])
        if p is None or (added and label is Label.NEUTRAL):
            swaps.append(Swap(number, own.start, own.end, ""))
        elif (text := _in_place_of(phrases[h], phrases[p])).lower() != collapse(own.text).lower():
            swaps.append(Swap(number, own.start, own.end, text))
    return FaultyPair(*side_texts(doc), label, swaps)


def _in_place_of(own: Span, partner: Span) -> str:
    """The partner's words, with a preposition only where one stood."""
    kinds = own.label_, partner.label_
    if kinds == (PhraseKind.NOUN, PhraseKind.PREPOSITIONAL):
        partner = partner[1:]
    text, first = collapse(partner.text), partner[0]
    if first.is_sent_start and first.is_title and first.pos_ != "PROPN" and first.text != "I":
        text = text[0].lower() + text[1:]
    return f"{own[0]} {text}" if kinds == (PhraseKind.PREPOSITIONAL, PhraseKind.NOUN) else text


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
