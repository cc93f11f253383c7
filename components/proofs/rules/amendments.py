"""The edits between two versions of a sentence, and what logic and arithmetic say of each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy.tokens import Doc

from ...doc.records.findings import ChangeKind
from ...english.operators.polarity import denying_words
from ...english.quantities.quantity import Bound, Quantity, QuantityKind
from ...english.syntax.content import content_stems, is_content
from ...english.syntax.roles import AGENT, arguments, naming_stems
from ...logic.natlog.relations import ALT, EQ, FWD, NEG, REV, Relation
from ...logic.natlog.scales import relate_amounts
from ..quantities.relating import relate_quantities
from .rule import LOOSER, OPPOSITE, STRICTER, Force, Limit, Rule

REWORDED, REVERSED, CHANGED = ChangeKind.REWORDED, ChangeKind.REVERSED, ChangeKind.CHANGED
# A rule that implies another is the stricter, whether it is a duty or a ban.
_BY_FORCE = {EQ: REWORDED, FWD: LOOSER, REV: STRICTER, NEG: REVERSED, ALT: REVERSED}
_WIDENING = frozenset("any all every without regardless whether including".split())
# A sentence with more edits than this was written anew, and they have no one direction.
_MOST_EDITS = 3
_OCCASIONS = frozenset("during while where upon after at on for".split())


class Amendment(NamedTuple):
    """Tokens of the old and the new sentence. Without a `kind`, it is for the model to judge."""

    old: range
    new: range
    kind: ChangeKind | None = None


class Amendments:
    """`exact` has the changes of modals, figures and provisos, and `others` all the rest."""

    def __init__(self, old: Doc, new: Doc) -> None:
        self.old, self.new = Rule(old), Rule(new)
        self.exact = [*self._provisos()]
        self.exact += self._figures()
        self.exact += self._modals()
        self.others = [*self._differing_words()]
        self.exact = [each for each in self.exact if len(set(self.texts(each))) > 1]

    def texts(self, edit: Amendment) -> tuple[str, str]:
        old, new = self.old.doc, self.new.doc
        return old[edit.old.start : edit.old.stop].text, new[edit.new.start : edit.new.stop].text

    def remainder(self) -> tuple[str, str]:
        """Both sentences with the exact amendments undone, so that only the others remain."""
        old = [(each.old, "") for each in self.exact if not each.new]
        new = [(each.new, self.texts(each)[0]) for each in self.exact if each.new]
        return _with(self.old.doc, old), _with(self.new.doc, new)

    def surely_changed(self) -> ChangeKind | None:
        """What the other edits do whatever the model says, such as swapping the parties."""
        if self._swaps_parties():
            return REVERSED
        old, new = self._free_figures()
        is_lost = not (_all_among(old, new) and _all_among(new, old))
        addresses = [
            {token.text for token in rule.doc if token.like_url or token.like_email}
            for rule in (self.old, self.new)
        ]
        is_lost |= addresses[0] != addresses[1]
        turns = {frozenset(map(str.lower, self.texts(each))) for each in self.others}
        return CHANGED if is_lost or not turns.isdisjoint(_TURNS) else None

    def is_denial(self) -> bool:
        """Whether the other edits could say the opposite, and not just name another thing."""
        sides = self.old.doc, self.new.doc
        words = [
            d[n] for each in self.others for d, at in zip(sides, each[:2], strict=True) for n in at
        ]
        old, new = (len(denying_words(doc[:])) for doc in sides)
        is_named = any(word.pos_ in ("NOUN", "PROPN", "NUM") for word in words)
        return bool(old) != bool(new) or not is_named

    def direction(self, entailment: Relation | None) -> ChangeKind:
        """Of the other edits, given whether the old sentence implies the new, or the reverse."""
        edits = [each for each in self.others if self._has_content(each)] or self.others
        kinds = {self._inserted(each) or self._implied(each, entailment) for each in edits}
        return kinds.pop() if len(kinds) == 1 and len(edits) <= _MOST_EDITS else CHANGED

    def _has_content(self, edit: Amendment) -> bool:
        tokens = [*(self.old.doc[n] for n in edit.old), *(self.new.doc[n] for n in edit.new)]
        return any(map(is_content, tokens))

    def _implied(self, edit: Amendment, entailment: Relation | None) -> ChangeKind:
        force, content = self.old.force_at(edit.old.start)
        if force is None or entailment not in (FWD, REV):
            return CHANGED
        # "May bring dogs" implies "may bring pets", and "all may" implies "some may".
        allows_less = force is Force.LEAVE and edit.old.start < content
        return STRICTER if (entailment is REV) != allows_less else LOOSER

    def _inserted(self, edit: Amendment) -> ChangeKind | None:
        """What words do that only one side has. A modifier narrows, and a conjunct widens."""
        if edit.old and edit.new:
            return None
        rule, at = (self.new, edit.new) if edit.new else (self.old, edit.old)
        words, kind = rule.doc[at.start : at.stop], rule.narrowing(at.start)
        if kind is None:
            return None
        force, content = rule.force_at(at.start)
        limit, edges = rule.limit_at(at.start), {words[0].lower_, words[-1].lower_}
        is_demanded = force is Force.DUTY and limit is None and at.start >= content
        if edges & {"and", "or"} or words.root.dep_ == "conj":
            is_cumulative = "or" not in {token.lower_ for token in words.root.head.children} | edges
            kind = kind if is_cumulative and (is_demanded or limit) else OPPOSITE[kind]
        elif not is_demanded and not _WIDENING.isdisjoint(token.lower_ for token in words):
            kind = OPPOSITE[kind]
        elif is_demanded and words[0].lower_ in _OCCASIONS:
            return CHANGED  # "On Fridays" may say when the duty holds, or how it is met.
        return kind if edit.new else OPPOSITE[kind]

    def _provisos(self) -> Iterator[Amendment]:
        """The conditions, exceptions and efforts that were added or dropped."""
        for limits in ({Limit.EFFORT}, {Limit.CONDITION, Limit.EXCEPTION}):
            old, new = ([p for p in r.provisos if p.limit in limits] for r in (self.old, self.new))
            is_added = len(new) > len(old)
            rule, own, other = (self.new, new, self.old) if is_added else (self.old, old, self.new)
            stems = content_stems(other.doc)

            def novelty(tokens: range, rule: Rule = rule, stems: set[str] = stems) -> float:
                words = content_stems(rule.doc[tokens.start : tokens.stop])
                return len(words - stems) / (len(words) or 1)

            newest = sorted((each.tokens for each in own), key=novelty, reverse=True)
            # "If it is late" may only reword "late".
            for tokens in (
                each for each in newest[: abs(len(new) - len(old))] if novelty(each) > 0.5
            ):
                kind = rule.fewer_cases(tokens.start) if rule.force_at(0)[0] else CHANGED
                if is_added:
                    yield Amendment(range(0), tokens, kind)
                else:
                    yield Amendment(tokens, range(0), OPPOSITE.get(kind, kind))

    def _figures(self) -> list[Amendment]:
        """Pair the figures in order, unless the same ones have only moved with their clauses."""
        old, new = self._free_figures()
        is_reordered = _all_among(old, new) and not all(map(_are_equal, old, new))
        if len(old) != len(new) or (is_reordered and _frame(self.old) != _frame(self.new)):
            return []
        pairs = [(x, y, self._by_figure(x, y)) for x, y in zip(old, new, strict=True)]
        return [Amendment(x.tokens, y.tokens, kind) for x, y, kind in pairs if kind]

    def _by_figure(self, old: Quantity, new: Quantity) -> ChangeKind | None:
        if _are_equal(old, new):
            return REWORDED
        if _numbers(old) == _numbers(new) and (old.bound is None) != (new.bound is None):
            return None  # The bound may be in other words.
        related = relate_quantities(*map(_as_limit, (old, new)))
        if related is None and _numbers(old) == _numbers(new):
            return None
        # Without a modal, "due within 30 days" and "refunded within 30 days" both get stricter.
        narrowing = self.old.narrowing(old.span.start) or (STRICTER if old.bound else None)
        if related is None or narrowing is None:
            return CHANGED
        return {REV: narrowing, FWD: OPPOSITE[narrowing]}.get(related[0], CHANGED)

    def _modals(self) -> Iterator[Amendment]:
        old, new = self.old.modals, self.new.modals
        is_reordered = Counter(x for _, x in old) == Counter(y for _, y in new) and self._moves()
        if len(old) == len(new) and not is_reordered:
            for (x, old_amount), (y, new_amount) in zip(old, new, strict=True):
                # In "no guest may", or "may not" against "may only", the modal is not all.
                old_force, new_force = self.old.force_at(x[-1])[0], self.new.force_at(y[-1])[0]
                kind = _BY_FORCE.get(relate_amounts(old_amount, new_amount), CHANGED)
                if (kind is not REWORDED or old_force is new_force) and self._alike_but_for(x, y):
                    yield Amendment(x, y, kind)

    def _alike_but_for(self, old: range, new: range) -> bool:
        """Whether no negation or "only" elsewhere makes up for the change of a modal."""
        first, second = (
            len((denying_words(rule.doc[:]) | _only(rule.doc)) - {*at} - taken)
            for rule, at, taken in zip((self.old, self.new), (old, new), self._taken(), strict=True)
        )
        return first == second

    def _moves(self) -> bool:
        """Whether the verbs after several modals stand in another order."""
        old, new = (
            [r.doc[at.stop : at.stop + 2].text for at, _ in r.modals] for r in (self.old, self.new)
        )
        return old != new and sorted(old) == sorted(new)

    def _taken(self) -> tuple[set[int], set[int]]:
        return {n for e in self.exact for n in e.old}, {n for e in self.exact for n in e.new}

    def _free_figures(self) -> tuple[list[Quantity], list[Quantity]]:
        old, new = (
            [each for each in rule.quantities if taken.isdisjoint(each.tokens)]
            for rule, taken in zip((self.old, self.new), self._taken(), strict=True)
        )
        return old, new

    def _differing_words(self) -> Iterator[Amendment]:
        old, new = (
            [t for t in rule.doc if t.i not in taken and t.text not in ",.;:"]
            for rule, taken in zip((self.old, self.new), self._taken(), strict=True)
        )
        first, second = (
            [t.text if t.text[1:] != t.lower_[1:] else t.lower_ for t in s] for s in (old, new)
        )
        for action, i, j, k, m in SequenceMatcher(
            None, first, second, autojunk=False
        ).get_opcodes():
            if action != "equal":
                yield Amendment(
                    _stretch([t.i for t in old], i, j), _stretch([t.i for t in new], k, m)
                )

    def _swaps_parties(self) -> bool:
        (agent, others), (new_agent, new_others) = (_parties(r.doc) for r in (self.old, self.new))
        verbs = [{t.lemma_ for t in rule.doc if t.pos_ == "VERB"} for rule in (self.old, self.new)]
        is_swapped = agent != new_agent and agent in new_others and new_agent in others
        return is_swapped and verbs[0] == verbs[1]


# The model often overlooks these.
_TURNS = {frozenset(pair.split("/")) for pair in ("and/or", "if/unless", "before/after", "</>")}


def _parties(doc: Doc) -> tuple[set[str], list[set[str]]]:
    """Who acts, and the other things that the sentence names."""
    roots = (token for token in doc if token.dep_ == "ROOT")
    agent = next(filter(None, (arguments(root).get(AGENT) for root in roots)), None)
    named = (t for t in doc if t.dep_ in ("dobj", "pobj", "dative", "nsubjpass", "poss"))
    others = [stems for token in named if token != agent and (stems := naming_stems(token))]
    return naming_stems(agent) if agent else set(), others


def _only(doc: Doc) -> set[int]:
    return {token.i for token in doc if token.lower_ == "only"}


def _as_limit(quantity: Quantity) -> Quantity:
    """Rules use "up to 5" as a ceiling, and "for 5 years" or "30 days' notice" as a floor."""
    span = quantity.span
    before, after = span.doc[max(span.start - 1, 0)], span.doc[span.end : span.end + 4]
    is_least = quantity.kind is QuantityKind.FREQUENCY or (
        quantity.kind is QuantityKind.MEASURE and (before.lower_ == "for" or "notice" in after.text)
    )
    if quantity.bound is Bound.UP_TO:
        return replace(quantity, bound=Bound.AT_MOST)
    return replace(quantity, bound=Bound.AT_LEAST) if is_least and not quantity.bound else quantity


def _are_equal(old: Quantity, new: Quantity) -> bool:
    related = relate_quantities(old, new)
    return old.text == new.text or (related is not None and related[0] is EQ)


def _numbers(quantity: Quantity) -> set[str]:
    written = re.findall(r"\d+(?:\.\d+)?", quantity.text.replace(",", ""))
    return set(written or [f"{quantity.figure.value:g}"])


def _all_among(figures: Sequence[Quantity], others: Sequence[Quantity]) -> bool:
    """A figure in words may be reworded without one, as "two" by "both"."""
    return all(
        any(
            _are_equal(x, y) or _numbers(x) <= _numbers(y) or _numbers(y) <= _numbers(x)
            for y in others
        )
        for x in figures
        if any(map(str.isdigit, x.text))
    )


def _frame(rule: Rule) -> str:
    return _with(rule.doc, [(each.tokens, "") for each in rule.quantities])


def _stretch(indices: Sequence[int], start: int, stop: int) -> range:
    """An empty one still says where it lies."""
    if start < stop:
        return range(indices[start], indices[stop - 1] + 1)
    place = indices[min(start, len(indices) - 1)] if indices else 0
    return range(place, place)


def _with(doc: Doc, changes: Sequence[tuple[range, str]]) -> str:
    words = [token.text_with_ws for token in doc]
    for tokens, text in changes:
        words[tokens.start : tokens.stop] = [f"{text} ", *[""] * (len(tokens) - 1)]
    text = " ".join("".join(words).split()).replace(" ,", ",").replace(" .", ".").replace(",.", ".")
    return text.lstrip(", ") or doc.text
