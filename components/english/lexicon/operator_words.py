"""The operator table: English words that change how a relation projects, and what they mean.

Phrases are lower case, with contractions spelled out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ...logic.natlog import scales
from ...logic.natlog.relations import Context
from ...logic.natlog.scales import Amount

NOT, SOME, NO = Context.NOT, Context.SOME, Context.NO
ALL_SCOPE, NOT_ALL_SCOPE = Context.ALL_SCOPE, Context.NOT_ALL_SCOPE
UP, DOWN, FLAT = Context.UPWARD, Context.DOWNWARD, Context.NON_MONOTONE


class OperatorKind(StrEnum):
    """An operator's grammar, which settles where its scope lies."""

    QUANTIFIER = "quantifier"
    ADVERB = "adverb"
    MODAL = "modal"
    CONDITION = "condition"
    PREPOSITION = "preposition"
    PREDICATE = "predicate"
    FOCUS = "focus"
    SUPERLATIVE = "superlative"
    COMPARATIVE = "comparative"
    IDIOM = "idiom"  # holds an operator's word but is no operator


@dataclass(frozen=True, slots=True)
class Sense:
    """The meaning that interchangeable operator phrases share. `name` is the plainest of them."""

    name: str
    kind: OperatorKind
    scope: Context | None = None
    restrictor: Context | None = None
    amount: Amount | None = None


def phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


def _senses(
    kind: OperatorKind,
    text: str,
    scope: Context | None = None,
    restrictor: Context | None = None,
    amount: Amount | None = None,
) -> dict[str, Sense]:
    names = phrases(text)
    return dict.fromkeys(names, Sense(names[0], kind, scope, restrictor, amount))


def _each(kind: OperatorKind, text: str, scope: Context) -> dict[str, Sense]:
    return {name: Sense(name, kind, scope) for name in phrases(text)}


def _joined(firsts: str, seconds: str) -> str:
    return ", ".join(
        f"{first} {second}" for first in phrases(firsts) for second in phrases(seconds)
    )


_EVERY = "every, each, everyone, everybody, everything, everywhere"
_NOBODY = "no, none, nobody, no one, no - one, noone, nothing, nowhere"
_ANY = "any, anyone, anybody, anything, anywhere"
_REQUIRED = "required to, obliged to, obligated to"
_ALLOWED = "allowed to, permitted to, authorized to, authorised to, entitled to"
_HAVE_TO = "have to, has to, had to, need to, needs to"

_Q, _A, _M = OperatorKind.QUANTIFIER, OperatorKind.ADVERB, OperatorKind.MODAL
SENSES: dict[str, Sense] = {
    **_senses(_Q, f"all, {_EVERY}, every single, every one, each one, each and every, "
              "whoever", ALL_SCOPE, NO, scales.ALL),
    **_senses(_Q, "both", ALL_SCOPE, UP, scales.ALL),
    **_senses(_Q, _joined("not", f"all, both, {_EVERY}"), NOT_ALL_SCOPE, SOME, scales.ALL.denied()),
    **_senses(_Q, f"{_NOBODY}, neither, not one, not a single, not even one", NO, NO, scales.NO),
    **_senses(_Q, "some, at least one, someone, somebody, something, somewhere",
              SOME, SOME, scales.SOME),
    **_senses(_Q, _ANY, SOME, SOME, scales.SOME),
    **_senses(_Q, "several, a few, at least a few, a number of, multiple", UP, UP, scales.SEVERAL),
    **_senses(_Q, "many, a lot of, lots of, plenty of, numerous, quite a few", UP, UP, scales.MANY),
    **_senses(_Q, f"few, very few, not many, {_joined('almost, nearly, virtually', _NOBODY)}, "
              f"{_joined('hardly, scarcely, barely', _ANY)}, little or no", DOWN, DOWN, scales.FEW),
    **_senses(_Q, "most, the majority of, a majority of, more than half, over half",
              ALL_SCOPE, FLAT, scales.MOST),
    **_senses(_Q, _joined("almost, nearly, virtually", f"all, {_EVERY}"),
              ALL_SCOPE, FLAT, scales.NEARLY_ALL),
    **_senses(_Q, "at least half, no less than half", UP, FLAT, scales.UNDER_HALF.denied()),
    **_senses(_Q, "less than half, fewer than half", DOWN, FLAT, scales.UNDER_HALF),
    **_senses(_Q, "at most half, no more than half", DOWN, FLAT, scales.MOST.denied()),
    **_senses(_Q, "exactly half, only half", FLAT, FLAT, scales.HALF),
    **_senses(_A, "not, no longer", NOT, amount=scales.NO),
    **_senses(_A, "nor", NOT, amount=scales.NO),
    **_senses(_A, "never, at no time, not once", NO, amount=scales.NO),
    **_senses(_A, "rarely, seldom, hardly, scarcely, barely, hardly ever, almost never, not often",
              DOWN, amount=scales.FEW),
    **_senses(_A, "sometimes, occasionally", SOME, amount=scales.SOME),
    **_senses(_A, "often, frequently", UP, amount=scales.MANY),
    **_senses(_A, "usually", ALL_SCOPE, amount=scales.MOST),
    **_senses(_A, "always", ALL_SCOPE, amount=scales.ALL),
    **_senses(_A, "not always", NOT_ALL_SCOPE, amount=scales.ALL.denied()),
    **_senses(_M, f"must, shall, {_REQUIRED}, {_HAVE_TO}", ALL_SCOPE, amount=scales.ALL),
    **_senses(_M, "should, ought to", ALL_SCOPE, amount=scales.MOST),
    **_senses(_M, f"may, can, could, {_ALLOWED}, able to", SOME, amount=scales.SOME),
    **_senses(_M, f"must not, {_joined('shall, may, can, could', 'not')}, "
              f"{_joined('must, shall, may, can', 'never')}, {_joined('not, never', _ALLOWED)}, "
              "prohibited from, forbidden to, forbidden from, barred from, banned from, "
              "required not to, not able to, unable to", NO, amount=scales.NO),
    **_senses(_M, "should not, should never, ought not to", NO, amount=scales.UNDER_HALF),
    **_senses(_M, f"need not, {_joined('not', _REQUIRED)}, not have to, not need to, exempt from",
              NOT_ALL_SCOPE, amount=scales.ALL.denied()),
    **_senses(_M, "might", SOME),
    **_senses(OperatorKind.CONDITION, "if, when, whenever, provided that, providing that, "
              "as long as, so long as, in case, on condition that, in the event that", DOWN),
    **_senses(OperatorKind.CONDITION, "even if, even when", DOWN),
    **_senses(OperatorKind.CONDITION, "unless, except when, except if, except where", UP),
    **_senses(OperatorKind.CONDITION, "only if, only when", UP),
    **_senses(OperatorKind.CONDITION, "if and only if", FLAT),
    **_senses(OperatorKind.CONDITION, "whether, whether or not, regardless of whether", FLAT),
    **_senses(OperatorKind.PREPOSITION, "without", NOT),
    **_senses(OperatorKind.PREPOSITION, "except, except for, other than, apart from, excluding, "
              "with the exception of, but not", NOT),
    **_senses(OperatorKind.PREPOSITION, "instead of, rather than", DOWN),
    **_each(OperatorKind.PREPOSITION, "than, too", DOWN),
    **_senses(OperatorKind.FOCUS,
              "only, nothing but, none but, nobody but, no one but", DOWN, FLAT),
    **_senses(OperatorKind.SUPERLATIVE, "the only", restrictor=FLAT),
    **_senses(OperatorKind.IDIOM, "not only, not just, no matter, no doubt, no wonder, "
              "at all, after all, above all, first of all, all right, all over, "
              "all of a sudden, all but, all the way, "
              "each other, or not, as if, at least, at most, the few, a little, "
              f"{_joined('if only', 'i, you, he, she, it, we, they, there, to, for, because')}, "
              "every other, no., not to mention, all around, all day, all night, how many, "
              "as many, so many, too many"),
}  # fmt: skip

# Operators that take a number. Two with the same name still differ if their numbers do.
BOUNDS: dict[str, Sense] = {
    **_senses(_Q, "at least, no less than, no fewer than, not less than, not fewer than, "
              "a minimum of", UP, UP, scales.COUNTED),
    **_senses(_Q, "more than", UP, UP, scales.COUNTED),
    **_senses(_Q, "at most, no more than, not more than, up to, a maximum of",
              DOWN, DOWN, scales.CAPPED),
    **_senses(_Q, "fewer than, less than", DOWN, DOWN, scales.CAPPED),
    **_senses(_Q, "exactly, precisely, only, just", FLAT, FLAT, scales.COUNTED),
}  # fmt: skip
BOUNDS_AFTER = {
    "or more": BOUNDS["at least"],
    "or fewer": BOUNDS["at most"],
    "or less": BOUNDS["at most"],
}

NEITHER = Sense("neither", OperatorKind.ADVERB, NOT, amount=scales.NO)  # before "nor"
SUPERLATIVE = Sense("superlative", OperatorKind.SUPERLATIVE, restrictor=FLAT)
# The contexts that a comparative gives its two nouns, as in "more cars than bikes arrived".
_C = OperatorKind.COMPARATIVE
_FEWER = Sense("fewer", _C, FLAT, DOWN), Sense("fewer", _C, restrictor=UP)
_MORE = Sense("more", _C, FLAT, UP), Sense("more", _C, restrictor=DOWN)
COMPARATIVES = {"more": _MORE, "fewer": _FEWER, "less": _FEWER}
# In "owns more cars than Tom", cars and owning count on both sides.
SHARED_COUNT = Sense("compared", _C, FLAT, FLAT)
ORDINALS = frozenset(phrases("first, last"))
# A bare plural in a rule, as in "Employees must sign", speaks of all of them.
GENERIC = Sense("all", OperatorKind.QUANTIFIER, None, NO, scales.ALL)

COLLECTIVES = frozenset(phrases("staff, personnel"))
ASKING = frozenset(phrases("ask, wonder, know, see, check, determine, decide, doubt"))

# Lemmas. The first set denies its complement; the second only reverses it.
_DENYING = "fail, refuse, decline, neglect, forget, false, untrue, lack"
_REVERSING = """deny, doubt, forbid, prohibit, prevent, ban, bar, avoid, reject, refrain, abstain,
    dispute, disallow, preclude, discourage, impossible, unlikely, doubtful, illegal, incapable,
    unwilling, reluctant, absence, refusal, failure, inability, devoid"""
PREDICATES = {
    **_each(OperatorKind.PREDICATE, _DENYING, NOT),
    **_each(OperatorKind.PREDICATE, _REVERSING, DOWN),
}
# Operators only before the given word: "failed to win", but not "failed the test".
PREDICATE_MARKERS = {
    **dict.fromkeys(phrases("fail, decline, neglect, forget, failure, refusal"), ("to",)),
    **dict.fromkeys(phrases("false, untrue"), ("that",)),
    **dict.fromkeys(phrases("absence, devoid, incapable"), ("of",)),
    **dict.fromkeys(phrases("refrain, abstain"), ("from",)),
    **dict.fromkeys(
        phrases("impossible, unlikely, doubtful, illegal, unwilling, reluctant, inability"),
        ("to", "that", "for"),
    ),
}
NOUN_PREDICATES = frozenset(phrases("lack, absence, refusal, failure, inability"))

CONTRACTIONS = {
    **dict.fromkeys(("n't", "n’t", "nt", "n‘t", "n`t"), "not"),
    **{"ca": "can", "wo": "will", "sha": "shall", "an": "a", "’s": "'s"},
    **{"'ll": "will", "’ll": "will", "'ve": "have", "’ve": "have"},
    **{"'re": "are", "’re": "are", "'m": "am", "’m": "am"},
}

NOMINATIVES = frozenset(phrases("i, you, he, she, we, they"))
RELATIVE_PRONOUNS = frozenset(phrases("who, whom, whose, which, that"))
# Words that start a clause outside the scope of whatever came before.
CLAUSE_BREAKS = frozenset(
    [
        *phrases("but, because, although, though, while, whereas, if, unless, when, whenever"),
        *phrases("only if, only when, even if, even when, even though, provided that, in case"),
        *phrases("except, ;, :, --, —, –, ., !, ?"),
    ]
)


def first_words() -> Iterator[str]:
    for table in (SENSES, BOUNDS, BOUNDS_AFTER):
        yield from (phrase.split()[0] for phrase in table)


def telltale_words() -> set[str]:
    """The words that signal an operator. A proof needs one of them, or a figure, to decide."""
    operators = (phrase for phrase, sense in SENSES.items() if sense.kind is not OperatorKind.IDIOM)
    words = {word for phrase in (*operators, *BOUNDS) for word in phrase.split()}
    negations = {short for short, word in CONTRACTIONS.items() if word == "not"}
    common = """a the of to in on at with as that for from and one other over up so long time single
        number lot lots multiple someone something somebody little case -"""
    return {*words, *negations, *PREDICATES, *ORDINALS} - set(common.split())
