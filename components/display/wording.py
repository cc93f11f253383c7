"""What links, steps and verdicts are called, in symbols and in plain words."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ..logic.labels import Label
from ..logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV, Polarity, Relation
from ..records import Explanation, Link, Phrase, Reasoner, Step

# A reason names this many links and counts the rest.
NAMED_IN_REASON = 2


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


class RelationWords(NamedTuple):
    """One relation, said of two phrases, of an edit, of an edit's effect and of a proof's state."""

    symbol: str
    between: str
    edit: str
    effect: str
    state: str


RELATION_WORDS: Mapping[Relation, RelationWords] = {
    EQ: RelationWords(
        "≡", "means the same as", "changes nothing", "keeps the meaning", "same as the premise"
    ),
    FWD: RelationWords(
        "⊏",
        "is more specific than",
        "makes it more general",
        "weakens the sentence",
        "follows from the premise",
    ),
    REV: RelationWords(
        "⊐",
        "is more general than",
        "makes it more specific",
        "strengthens the sentence",
        "says more than the premise",
    ),
    NEG: RelationWords(
        "^", "is the negation of", "negates it", "negates the sentence", "negates the premise"
    ),
    ALT: RelationWords(
        "|",
        "excludes",
        "excludes what was said",
        "conflicts with the sentence",
        "conflicts with the premise",
    ),
    COV: RelationWords(
        "‿",
        "covers every case left by",
        "covers every other case",
        "holds whenever the sentence fails",
        "holds if the premise fails",
    ),
    IND: RelationWords(
        "#",
        "does not settle",
        "says something else",
        "leaves the sentence open",
        "not settled by the premise",
    ),
}

_VERBS = {
    Label.ENTAILMENT: "entails",
    Label.CONTRADICTION: "contradicts",
    Label.NEUTRAL: "does not establish",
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


def describe(link: Link) -> str:
    """One clause on how a link's phrases relate."""
    if link.step:
        return _describe_step(link, link.step)
    premise, hypothesis = _quoted(link.premise), _quoted(link.hypothesis)
    if not hypothesis:
        return f"{premise} has no partner in the hypothesis"
    if not premise:
        if link.label is Label.ENTAILMENT:
            return f"{hypothesis} adds nothing new"
        return f"nothing in the premise supports {hypothesis}"
    if _is_repeated(link) and link.label is not Label.ENTAILMENT:
        return f"{hypothesis} is used differently in the two sentences"
    return f"{premise} {_VERBS[link.label]} {hypothesis}"


def reason(explanation: Explanation) -> str:
    """The verdict and what carries it, in one sentence."""
    verdict = explanation.label.value.capitalize()
    links = [link for link in explanation.links if link.decisive]
    if explanation.label is Label.ENTAILMENT:
        # Every link agrees, so those where the wording changes are the ones worth naming.
        links = [
            link
            for link in explanation.links
            if look(link) is not Look.UNALIGNED and not _is_repeated(link)
        ]
        links.sort(key=lambda link: (not link.decisive, not (link.step and link.step.working)))
        if not links:
            return f"{verdict}, because the hypothesis says nothing that the premise does not."
    if not links:
        return f"{verdict}, though no single phrase carries the verdict."
    if explanation.reasoner is Reasoner.EPR:
        links.sort(key=lambda link: (link.hypothesis is None, -link.scores[link.label]))
    named = links[:NAMED_IN_REASON]
    clauses = [
        " and ".join(map(describe, group)) + context
        for context, group in groupby(named, key=lambda link: _context(link.step))
    ]
    more = f" (and {len(links) - len(named)} more)" if len(links) > len(named) else ""
    return f"{verdict}, because {', and '.join(clauses)}{more}."


def _describe_step(link: Link, step: Step) -> str:
    premise, hypothesis = _quoted(link.premise), _quoted(link.hypothesis)
    words = RELATION_WORDS[step.relation]
    if premise and hypothesis:
        return f"{premise} {words.between} {hypothesis}"
    return f"{'dropping' if premise else 'adding'} {premise or hypothesis} {words.edit}"


def _context(step: Step | None) -> str:
    if step is None or step.projected is step.relation:
        return ""
    if {step.relation, step.projected} == {FWD, REV}:
        return ", in a context that reverses the direction"
    return f", which in this context {RELATION_WORDS[step.projected].effect}"


def _quoted(phrase: Phrase | None) -> str:
    return f"‘{' '.join(phrase.text.split())}’" if phrase else ""


def _is_repeated(link: Link) -> bool:
    return _quoted(link.premise).casefold() == _quoted(link.hypothesis).casefold()
