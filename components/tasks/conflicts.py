"""`spacy_epr.conflicts`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from spacy.language import Language

from .. import InputError
from ..doc.records.findings import ChangeKind, Finding, FindingKind, Findings
from ..doc.records.parts import Link
from ..logic.labels import Label
from ..logic.natlog.relations import FWD
from ..reading.passages import Passage, unread_records
from ..reading.provisions import Provision, read_rules
from .provisions.judging import (
    BothWays,
    as_written,
    both_ways,
    default_pipeline,
    excerpt_of,
    judge_changes,
    turned,
)
from .provisions.likeness import Likeness
from .provisions.reasons import conflict_reason, overlap_reason
from .provisions.shortlist import PARTNERS, shortlist

# What a conflict must score with a rule's nearest and with any other, and what an implication must.
_CONFLICT, _DISTANT_CONFLICT, _IMPLIES = 0.5, 0.65, 0.8
# Two rules differ in a detail if their words are this alike, and they have this lead.
_DETAIL, _LEAD = 0.7, 0.5


class _Verdict(NamedTuple):
    """On two readings, by their numbers. `implying` is the one that implies the other."""

    pair: tuple[int, int]
    kind: FindingKind
    score: float
    links: tuple[Link, ...] = ()
    implying: int | None = None


def conflicts(
    statements: str | os.PathLike[str] | Passage | Mapping[Any, Any] | Iterable[Any],
    nlp: Language | None = None,
    partners: int = PARTNERS,
) -> Findings:
    """Find the rules that conflict, repeat each other or overlap.

    `statements` is a list of texts, whose ids are 1, 2, ...; a dict or a Series of texts by id;
    a document, as a text or a Path; or a list of Paths. Each rule is read with up to `partners`
    others that are most like it. `nlp` is a pipeline for pairs, by default `load("base")`.

    Returns a list of findings, the surest first. Raises `InputError` for input of another kind
    or language, and `TooLongError` past 5,000 rules.
    """
    if isinstance(partners, bool) or not isinstance(partners, int) or partners < 1:
        raise InputError(f"partners must be a whole number from 1: got {partners!r}")
    rules, documents = read_rules(statements)
    copies: dict[str, list[int]] = defaultdict(list)
    for number, rule in enumerate(rules):
        copies[rule.reading.text].append(number)
    # In the order of the alphabet, so that the order of the list changes nothing.
    groups = [copies[text] for text in sorted(copies)]
    verdicts = [_Verdict((n, n), FindingKind.DUPLICATE, 1.0) for n in range(len(groups))]
    if len(groups) > 1:
        distinct = [rules[group[0]] for group in groups]
        verdicts += _verdicts(nlp or default_pipeline(), distinct, partners)
    findings = [
        _finding(verdict, rules[one], rules[other], one > other)
        for verdict in verdicts
        for one, other in _among_copies(*(groups[number] for number in verdict.pair))
        if rules[one].passage is not rules[other].passage or not rules[one].is_listed
    ]
    return Findings(sorted(findings, key=lambda each: -each.score), unread_records(documents))


def _among_copies(first: list[int], second: list[int]) -> list[tuple[int, int]]:
    """Every copy is named, beside the first copy of the other rule."""
    pairs = [*((first[0], other) for other in second), *((one, second[0]) for one in first[1:])]
    return pairs[1 : len(second)] if first is second else pairs


def _verdicts(nlp: Language, rules: Sequence[Provision], partners: int) -> Iterator[_Verdict]:
    texts = [rule.reading.text for rule in rules]
    likeness = Likeness(nlp, texts)
    candidates = shortlist(rules, likeness, partners)
    related: dict[tuple[int, int], BothWays] = {}
    read = both_ways(nlp, [(texts[one], texts[other]) for one, other in candidates])
    for (pair, candidate), found in zip(candidates.items(), read, strict=True):
        if isinstance(found, InputError):
            names = " and ".join(repr(rules[number].id) for number in pair)
            raise type(found)(f"rules {names} cannot be read together: {found}")
        is_variant = candidate.lead >= _LEAD and likeness.of_words(pair[:1], pair[1:]) >= _DETAIL
        implies = found.sameness if candidate.rank else max(found.probability(Label.ENTAILMENT))
        if found.opposition >= (_DISTANT_CONFLICT if candidate.rank else _CONFLICT):
            links = found.links_for(Label.CONTRADICTION)
            yield _Verdict(pair, FindingKind.CONFLICT, found.opposition, links)
        elif implies >= _IMPLIES or is_variant:
            related[pair] = found
    changes = judge_changes(nlp, [(texts[one], texts[other]) for one, other in related])
    for (pair, found), change in zip(related.items(), changes, strict=True):
        implies = max(found.probability(Label.ENTAILMENT))
        if change.kind is ChangeKind.REWORDED:
            yield _Verdict(pair, FindingKind.DUPLICATE, change.score, change.links)
        elif implies >= _IMPLIES and found.sameness < _IMPLIES:
            implying = int(found.implication is not FWD)
            yield _Verdict(pair, FindingKind.OVERLAP, implies, change.links, implying)
        else:
            score = likeness.of_words(pair[:1], pair[1:])
            yield _Verdict(pair, FindingKind.OVERLAP, min(score, 1.0), change.links)


def _finding(verdict: _Verdict, one: Provision, other: Provision, is_turned: bool) -> Finding:
    """The finding for two rules, with the earlier one first."""
    sides = [replace(excerpt_of(rule), id=rule.id) for rule in (one, other)]
    links = as_written(verdict.links, (one.reading, other.reading), sides)
    if is_turned:
        sides.reverse()
        links = turned(links)
    if verdict.kind is FindingKind.CONFLICT:
        reason = conflict_reason(links)
    elif verdict.kind is FindingKind.DUPLICATE:
        reason = "Each says what the other does." if links else "They have the same words."
    elif verdict.implying is None:
        reason = overlap_reason("They differ in a detail", links)
    else:
        names = ("first", "second")[:: 1 if verdict.implying == is_turned else -1]
        reason = overlap_reason("The {} implies the {}".format(*names), links)
    return Finding(sides[0], sides[1], verdict.kind, verdict.score, reason, links)
