"""A claim that something rose, fell or is larger, settled by two figures in the premise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import isclose, log

from spacy.tokens import Span, Token

from ...english.operators.polarity import denying_words
from ...english.quantities import comparison_words as words
from ...english.quantities.extraction import find_quantities
from ...english.quantities.quantity import AMOUNTS, Bound, ChangeRole, Quantity, QuantityKind
from ...english.quantities.unit_words import TIME_UNITS
from ...english.syntax.content import content_stems, is_content, lemma, stem
from ...english.syntax.hedges import admitted_hedges, hedges_over
from ...logic.natlog.relations import ALT, FWD, Relation
from .generalisations import settle_generalisation
from .relating import conversion_between, mistakes_role, relate_quantities
from .territories import Territory, date_in, order, territories

_TRIGGERS = {
    *words.CHANGES,
    *words.COMPARATIVES,
    *words.JUDGEMENTS,
    *words.SPEEDS,
    *words.MULTIPLES,
}
_NEAR, _FAR = 0.08, 0.3  # how far a ratio may miss "doubled", and how far it must to refute it
_QUANTIFIERS = frozenset("all every each always only much far twice sharply slightly".split())


@dataclass(frozen=True, slots=True)
class Comparison:
    """The result of comparing two figures. `loose_ends` are hypothesis words the premise lacks."""

    relation: Relation
    working: str
    figures: tuple[Quantity, Quantity]
    loose_ends: tuple[Token, ...]


def settle_comparison(premise: Span, hypothesis: Span) -> tuple[Relation, str] | None:
    """The relation between the whole sides, where figures settle all that is claimed."""
    found = compare_figures(premise, hypothesis)
    if found and not found.loose_ends:
        return found.relation, found.working
    return settle_generalisation(premise, hypothesis) or _settle_role(premise, hypothesis)


def compare_figures(premise: Span, hypothesis: Span) -> Comparison | None:
    triggers = list(filter(is_comparison_word, hypothesis))
    if len(triggers) != 1:
        return None
    stated = [quantity.unmarked for quantity in find_quantities(premise)]
    if len(stated) < 2 or not _is_plain(hypothesis, premise):
        return None
    trigger, claimed = triggers[0], [quantity.unmarked for quantity in find_quantities(hypothesis)]
    if any(quantity.kind is QuantityKind.UNREAD for quantity in (*stated, *claimed)):
        return None
    amounts = [quantity for quantity in claimed if quantity.kind in AMOUNTS]
    than = next((token for token in hypothesis if token.lower_ == "than"), None)
    for kind in AMOUNTS:
        areas = territories(premise, [q for q in stated if q.kind is kind and _is_exact(q)])
        if len(areas) < 2:
            continue
        if than is None:
            pair = _later_and_earlier(areas, hypothesis, stated, claimed)
        else:
            pair = _subject_and_standard(areas, hypothesis, than)
        # In "a minute of audio in 2 seconds" no word separates the figures, so either may be meant.
        crowded = [a for x, y in pairwise(areas) if not len(y.lead) for a in (x, y)]
        if pair and all(_is_asserted(area) and area not in crowded for area in pair):
            return _compare(pair, trigger, amounts, premise, hypothesis)
    return None


def is_comparison_word(token: Token) -> bool:
    if token.lower_ in ("up", "down"):  # but not "follow-up" or "shut down"
        after = token.doc[token.i + 1 : token.i + 2].text
        return lemma(token.head) in ("be", "go", "come") or after in ("from", "by")
    return token.lower_ in _TRIGGERS or token.lemma_ in _TRIGGERS


def _is_plain(hypothesis: Span, premise: Span) -> bool:
    """Whether the hypothesis has no negation, hedge or quantifier, which figures cannot settle."""
    harmless = {"report"} | ({"can"} & set(map(lemma, premise)))
    tokens = [token for token in hypothesis if lemma(token) not in harmless]
    return not (admitted_hedges(tokens) or denying_words(hypothesis)) and not any(
        token.lower_ in _QUANTIFIERS or token.tag_ == "MD" for token in tokens
    )


def _is_exact(quantity: Quantity) -> bool:
    """Whether the quantity is a level or a capacity, not an open bound or the size of a change."""
    return (
        quantity.bound in (None, Bound.EXACTLY, Bound.UP_TO)
        and quantity.figure.upper is None
        and quantity.role is not ChangeRole.SIZE
    )


def _is_asserted(area: Territory) -> bool:
    number = area.quantity.span.root
    denials = denying_words(number.sent)
    negated = any(
        word.i in denials for above in number.ancestors for word in (above, *above.children)
    )
    return not negated and not any(hedges_over(number))


def _best(areas: Sequence[Territory], stems: set[str]) -> Territory | None:
    """The territory that has the most of these stems. None if there is a tie or no match."""
    counts = [len(area.stems & stems) for area in areas]
    best = max(counts, default=0)
    return areas[counts.index(best)] if best and counts.count(best) == 1 else None


def _subject_and_standard(
    areas: list[Territory], hypothesis: Span, than: Token
) -> tuple[Territory, Territory] | None:
    before = content_stems(hypothesis.doc[hypothesis.start : than.i])
    after = content_stems(hypothesis.doc[than.i : hypothesis.end])
    # In "than the baseline on the test set", the first noun names the standard.
    words_after = hypothesis.doc[than.i : hypothesis.end]
    ends = (t.i + 1 for t in words_after if t.dep_ in ("pobj", "nsubj", "dobj"))
    nearest = content_stems(hypothesis.doc[than.i : next(ends, hypothesis.end)])
    standard = _best(areas, nearest - before) or _best(areas, after - before)
    if standard is None:
        return None
    others = [area for area in areas if area is not standard]
    subject = _best(others, before - after - standard.stems)
    return (subject, standard) if subject else None


def _later_and_earlier(
    areas: list[Territory], hypothesis: Span, stated: list[Quantity], claimed: list[Quantity]
) -> tuple[Territory, Territory] | None:
    topic = content_stems(token for token in hypothesis if token.pos_ in ("NOUN", "PROPN", "ADJ"))
    candidates = []
    for first, second in pairwise(areas):
        # A second figure with a subject of its own measures something else.
        own = content_stems(
            t for t in second.lead if t.dep_.startswith("nsubj") or t.dep_ == "compound"
        )
        direction = order(first, second, stated)
        if direction and own <= first.stems:
            pair = (second, first) if direction > 0 else (first, second)
            candidates.append((len(topic & (first.stems | second.stems)), pair))
    best = max((shared for shared, _ in candidates), default=0)
    pairs = [pair for shared, pair in candidates if shared == best]
    if not best or len(pairs) > 1:
        return None
    later, earlier = pairs[0]
    # The words that name the measure must be these figures', and not a neighbour's.
    if any(topic & area.stems - later.stems - earlier.stems for area in areas):
        return None
    # "Rose in 2028" is not settled by a rise since 2028.
    since = date_in(earlier, stated)
    if since and any(
        q.bound is Bound.EXACTLY and q.figure.date == since.figure.date for q in claimed
    ):
        return None
    return later, earlier


def _direction(trigger: Token, hypothesis: Span, figure: Quantity) -> int:
    """+1 if the hypothesis says that the figure is the larger one, and 0 if that is not known."""
    if judgement := words.JUDGEMENTS.get(trigger.lower_) or words.JUDGEMENTS.get(lemma(trigger)):
        good = {words.GOOD_WHEN_HIGH.get(lemma(token), 0) for token in hypothesis}
        return judgement * sum(good)
    if factor := words.MULTIPLES.get(lemma(trigger)):
        return 1 if factor > 1 else -1
    if speed := words.SPEEDS.get(trigger.lower_):
        unit = figure.figure.unit
        return speed if "/" in unit or figure.figure.per else -speed * (unit in TIME_UNITS.values())
    grades = trigger.lower_ in ("more", "less") and trigger.head.pos_ in ("ADJ", "ADV")
    if grades and lemma(trigger.head) not in words.AMOUNT_ADJECTIVES:
        return 0
    return words.COMPARATIVES.get(trigger.lower_) or words.CHANGES.get(lemma(trigger), 0)


def _compare(
    pair: tuple[Territory, Territory],
    trigger: Token,
    amounts: list[Quantity],
    premise: Span,
    hypothesis: Span,
) -> Comparison | None:
    subject, standard = (area.quantity for area in pair)
    base_figure = standard.figure
    if subject.kind is QuantityKind.COUNT and any(token.lower_ == "than" for token in hypothesis):
        base_figure = replace(base_figure, unit="")  # "more pupils than teachers"
    convert = conversion_between(base_figure, subject.figure)
    direction = _direction(trigger, hypothesis, subject)
    if convert is None or not direction or len(amounts) > 1:
        return None
    value, base = subject.figure.value, convert(standard.figure.value)
    if amounts and not _is_difference(amounts[0], subject, value, base):
        return None
    sign = "the same as" if value == base else "more than" if value > base else "less than"
    known = content_stems(premise)
    loose_ends = tuple(
        token
        for token in hypothesis
        if is_content(token) and token != trigger and stem(token) not in known
        if lemma(token) not in words.FILLERS | words.AMOUNT_ADJECTIVES
        if not any(token.i in amount.tokens for amount in amounts)
    )
    relation = FWD if (value - base) * direction > 0 else ALT
    working = f"“{subject.text}” is {sign} “{standard.text}”"
    if factor := words.MULTIPLES.get(lemma(trigger)):
        if value * base <= 0:
            return None
        miss = abs(log(value / base / factor))
        if _NEAR < miss < _FAR:
            return None
        relation = FWD if miss <= _NEAR else ALT
        working = f"“{subject.text}” is {value / base:.2g} times “{standard.text}”"
    if amounts:
        working += f" by “{amounts[0].text}”"
    return Comparison(relation, working, (subject, standard), loose_ends)


def _is_difference(amount: Quantity, subject: Quantity, value: float, base: float) -> bool:
    """Whether "by 6 kg" or "by 25%" is what lies between the two figures."""
    gap, figure = abs(value - base), amount.figure
    if amount.role in (ChangeRole.START, ChangeRole.END):
        return False
    if subject.kind is QuantityKind.PERCENT and figure.unit == "percentage_point":
        return isclose(gap, figure.value)
    if figure.kind is QuantityKind.PERCENT:
        return bool(base) and abs(100 * gap / abs(base) - figure.value) <= 0.5 and not amount.bound
    convert = conversion_between(figure, subject.figure, is_difference=True)
    return convert is not None and isclose(convert(figure.value), gap) and not amount.bound


def _settle_role(premise: Span, hypothesis: Span) -> tuple[Relation, str] | None:
    """Catch a figure whose role in a change differs, which a model would take for a copy.

    "It fell to 4% in May" leaves open whether "it dropped by 4%".
    """
    if not any(lemma(token) in words.MOVEMENTS for token in hypothesis):
        return None
    directions = {
        words.CHANGES.get(lemma(token)) for side in (premise, hypothesis) for token in side
    }
    claims, stated = find_quantities(hypothesis), find_quantities(premise)
    own = (t for t in hypothesis if all(t.i not in claim.tokens for claim in claims))
    topic = content_stems(token for token in own if lemma(token) not in words.MOVEMENTS)
    if directions >= {1, -1} or not topic <= content_stems(premise):
        return None
    for claimed in claims:
        mistaken = next((each for each in stated if mistakes_role(each, claimed)), None)
        if mistaken and not any(each.role is claimed.role for each in stated):
            return relate_quantities(mistaken, claimed)
    return None
