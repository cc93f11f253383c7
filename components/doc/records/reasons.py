"""The sentence that says what carries a verdict, and the words that it uses for relations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...logic.labels import Label
from ...logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV, Relation
from .parts import Link, Phrase, Step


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


_NAMED = {Label.ENTAILMENT: 2, Label.CONTRADICTION: 2, Label.NEUTRAL: 3}
_VERBS = {
    Label.ENTAILMENT: "entails",
    Label.CONTRADICTION: "contradicts",
    Label.NEUTRAL: "does not establish",
}
# What is said of phrases without a partner, and the word between them.
_ALONE = {
    Label.ENTAILMENT: ("the premise implies", "and"),
    Label.CONTRADICTION: ("the premise rules out", "and"),
    Label.NEUTRAL: ("nothing in the premise supports", "or"),
}
# A change in these alone is no rewording worth naming.
_SLIGHT = frozenset(
    """a an the this that these those some is are was were be been being am has have had do does
    did of to in on at by for with from as than and it its he him his she her they them their i me
    my we us our you your there s t re ve m d""".split()
)
_STEM = 4


def reason_sentence(verdict: Label, clauses: str, *, unconfirmed: bool) -> str:
    opening = verdict.value.capitalize()
    if verdict is Label.ENTAILMENT:
        clauses = clauses or "the hypothesis says nothing that the premise does not"
        return f"{opening}, because {clauses}."
    grounds = f"because {clauses}" if clauses else "though no single phrase carries the verdict"
    doubt = "; this is unconfirmed, as no repair changes the verdict" if unconfirmed else ""
    return f"{opening}, {grounds}{doubt}."


def cited_clauses(
    verdict: Label,
    sides: tuple[str, str],
    links: Sequence[Link],
    worded: Mapping[int, str] | None = None,
) -> str:
    """What the weightiest links say. `worded` has better words for some, by their numbers."""
    if verdict is Label.ENTAILMENT:
        numbers = _reworded(sides[0], links)
    else:
        numbers = [number for number, link in enumerate(links) if link.decisive]
        if not any(link.step for link in links):
            numbers.sort(key=lambda n: (links[n].hypothesis is None, -links[n].scores[verdict]))
    worded, named = worded or {}, numbers[: _NAMED[verdict]]
    alone = [n for n in named if not (links[n].premise or links[n].step or n in worded)]
    said = {worded.get(n) or describe(links[n]): links[n].step for n in named if n not in alone}
    if runs := _runs(sides[1], (links[n].hypothesis for n in alone)):
        opening, joint = _ALONE[verdict]
        said[f"{opening} {f' {joint} '.join(map(quoted, runs))}"] = None
    return ", and ".join(
        " and ".join(group) + context
        for context, group in groupby(said, key=lambda clause: _context(said[clause]))
    )


def describe(link: Link) -> str:
    """One clause on how a link's phrases relate."""
    premise, hypothesis = quoted(link.premise), quoted(link.hypothesis)
    if link.step:
        words = RELATION_WORDS[link.step.relation]
        if premise and hypothesis:
            return f"{premise} {words.between} {hypothesis}"
        return f"{'dropping' if premise else 'adding'} {premise or hypothesis} {words.edit}"
    if not hypothesis:
        return f"{premise} has no partner in the hypothesis"
    if not premise:
        return f"{_ALONE[link.label][0]} {hypothesis}"
    if is_repeated(link) and link.label is not Label.ENTAILMENT:
        return f"{hypothesis} is used differently in the two sentences"
    return f"{premise} {_VERBS[link.label]} {hypothesis}"


def quoted(words: Phrase | str | None) -> str:
    text = words.text if isinstance(words, Phrase) else words
    return f"‘{' '.join(text.split())}’" if text else ""


def is_repeated(link: Link) -> bool:
    return quoted(link.premise).casefold() == quoted(link.hypothesis).casefold()


def _reworded(premise: str, links: Sequence[Link]) -> list[int]:
    """Every link of an entailment agrees, so those that bring new words are the ones to name."""
    stated = _stems(premise)
    ranks: dict[object, tuple[tuple[int, ...], int]] = {}
    for number, link in enumerate(links):
        if link.step and not is_repeated(link):
            ranks[number] = (not link.decisive, not link.step.working), number
        elif link.hypothesis and (new := _stems(link.hypothesis.text) - stated):
            ranks.setdefault(link.hypothesis, ((link.premise is None, -len(new)), number))
    return [number for _, number in sorted(ranks.values())]


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"\w+", text.casefold())) - _SLIGHT
    return {word.removesuffix("s")[:_STEM] if word.isalpha() else word for word in words}


def _runs(text: str, phrases: Iterable[Phrase | None]) -> list[str]:
    """The phrases in their order, with neighbours as one."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted((phrase.start, phrase.end) for phrase in phrases if phrase):
        if runs and not text[runs[-1][1] : start].strip():
            start, _ = runs.pop()
        runs.append((start, end))
    return [text[start:end] for start, end in runs]


def _context(step: Step | None) -> str:
    if step is None or step.projected is step.relation:
        return ""
    if {step.relation, step.projected} == {FWD, REV}:
        return ", in a context that reverses the direction"
    return f", which in this context {RELATION_WORDS[step.projected].effect}"
