"""What links, steps and verdicts are called, in symbols and in plain words."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Link, Reasoner
from ..doc.records.reasons import RELATION_WORDS as RELATION_WORDS
from ..doc.records.reasons import describe as describe
from ..doc.records.reasons import quoted
from ..logic.labels import Label
from ..logic.natlog.relations import Polarity

_WORD = re.compile(r"\S*[^\s.,;:!?]")


class Look(StrEnum):
    """How a link is drawn: by its label, or as a phrase that has no partner and changes nothing."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"
    UNALIGNED = "unaligned"


GLYPHS: Mapping[str, str] = {
    Look.ENTAILMENT: "✓",
    Look.CONTRADICTION: "✗",
    Look.NEUTRAL: "?",
    Look.UNALIGNED: "∅",
}

REASONERS = {Reasoner.EPR: "phrase reasoning", Reasoner.NATLOG: "natural-logic proof"}

CLAIM_VERDICTS = {
    Label.ENTAILMENT: "supported",
    Label.CONTRADICTION: "contradicted",
    Label.NEUTRAL: "not supported",
}


class Term(NamedTuple):
    symbol: str
    words: str


POLARITIES = {
    Polarity.UP: Term("↑", "upward"),
    Polarity.DOWN: Term("↓", "downward"),
    Polarity.FLAT: Term("=", "non-monotone"),
}


def percent(probability: float) -> str:
    """Rounded, but never to a certainty that the model did not state."""
    if 0.99 < probability < 1:
        return ">99%"
    return "<1%" if 0 < probability < 0.01 else f"{probability:.0%}"


def look(link: Link) -> Look:
    alone = link.premise is None or link.hypothesis is None
    if alone and link.step is None and link.label is Label.ENTAILMENT:
        return Look.UNALIGNED
    return Look(link.label.value)


def tip(link: Link) -> str:
    """Its probabilities, unless the verdict gave it another label than its likeliest."""
    if link.scores[link.label] >= max(link.scores.values()):
        return "\n".join(f"{label} {percent(link.scores[label])}" for label in Label)
    why = "not at fault" if link.label is Label.ENTAILMENT else "likeliest at fault"
    return f"{link.label}\n({why},\ngiven the verdict)"


def advice(explanation: Explanation) -> str:
    """An explanation's repair in words, or an empty string if it has none."""
    if explanation.repair is None:
        return ""
    edits = _edits(explanation.hypothesis, explanation.repair.hypothesis)
    outcome = (
        "it follows" if explanation.repair.label is Label.ENTAILMENT else "the conflict is gone"
    )
    sentence = f"{', '.join(edits)} and {outcome}."
    return sentence[0].upper() + sentence[1:]


def _edits(before: str, after: str) -> Iterator[str]:
    old, new = (list(_WORD.finditer(text)) for text in (before, after))
    first, second = ([word[0].lower() for word in side] for side in (old, new))
    for kind, i, j, k, m in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        gone = quoted(before[old[i].start() : old[j - 1].end()]) if i < j else ""
        come = quoted(after[new[k].start() : new[m - 1].end()]) if k < m else ""
        if kind == "replace":
            yield f"change {gone} to {come}"
        elif kind != "equal":
            yield f"drop {gone}" if gone else f"add {come}"
