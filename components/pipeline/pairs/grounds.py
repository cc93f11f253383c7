"""A reason that names what the links alone cannot: a hedge, swapped roles, a conflict at large."""

from dataclasses import replace

from spacy.tokens import Doc, Span

from ...doc.links import PhraseLink, candidate_links, links_in_place, phrase_links
from ...doc.pair import sides
from ...doc.records.explanation import Explanation
from ...doc.records.reasons import is_repeated, quoted
from ...english.lexicon.hedge_words import Hedge
from ...english.syntax.content import content_stems
from ...english.syntax.roles import Role
from ...logic.labels import Label
from ...models.heads.link_facts import dropped_hedges

_LIKELY = 0.1
_ONLY = {Hedge.POSSIBLE: "possible", Hedge.REPORTED: "reported", Hedge.CONDITIONAL: "conditional"}


def with_grounds(doc: Doc, explanation: Explanation) -> Explanation:
    """`explanation` has the links that the Doc shows."""
    verdict, links, clauses = explanation.label, list(explanation.links), {}
    swap = _swapped(doc, phrase_links(doc))
    if verdict is Label.ENTAILMENT:
        return explanation.with_reason(
            explanation.worded(links, ending=f" once {swap}" if swap else "")
        )
    for number, (link, shown) in enumerate(zip(candidate_links(doc), links, strict=False)):
        if not (shown.decisive and shown.premise and shown.hypothesis):
            continue
        if verdict is Label.NEUTRAL and (hedge := _hedged(doc, link)):
            clauses[number] = hedge
        elif swap and is_repeated(shown):
            clauses[number] = swap
        elif not link.sure and link.similarity < _LIKELY:
            if verdict is Label.NEUTRAL or not _are_rivals(doc, link, number):
                links[number] = replace(shown, premise=None)  # Its partner would mislead.
        elif verdict is Label.CONTRADICTION and is_repeated(shown):
            links[number] = replace(shown, premise=None)
    return explanation.with_reason(explanation.worded(links, clauses))


def _are_rivals(doc: Doc, link: PhraseLink, number: int) -> bool:
    kinds = {doc.spans["phrases"][index].label for index in link[:2] if index is not None}
    return len(kinds) == 1 and number in links_in_place(doc)


def _hedged(doc: Doc, link: PhraseLink) -> str | None:
    """For a link that adds no word, under a hedge that quoting it would not show."""
    phrases, hypothesis, (p, h) = doc.spans["phrases"], sides(doc)[1], link[:2]
    if p is None or h is None or not content_stems(phrases[h]) <= content_stems(phrases[p]):
        return None
    for kind, word in dropped_hedges(hypothesis)(phrases[p], phrases[h]).items():
        if not phrases[p].start <= word.i < phrases[p].end:
            return f"in the premise it is only {_ONLY[kind]} ({quoted(word.text)})"
    return None


def _swapped(doc: Doc, links: list[PhraseLink]) -> str | None:
    """Where the subject and another phrase have each other's role."""
    phrases, roles = doc.spans["phrases"], doc.spans["phrases"].attrs["roles"]
    moved: dict[tuple[str, str], Span] = {
        (roles[p], roles[h]): phrases[h if roles[h] == Role.SUBJECT else p]
        for p, h, *_ in links
        if p is not None and h is not None and roles[p] != roles[h]
        if Role.SUBJECT in (roles[p], roles[h]) and phrases[p][-1].lower == phrases[h][-1].lower
    }
    for (before, after), subject in moved.items():
        if after == Role.SUBJECT and (former := moved.get((after, before))):
            return f"{quoted(former.text)} and {quoted(subject.text)} change places"
    return None
