"""Generated pairs whose phrases all match, so that only roles and clauses tell them apart.

The training and test pairs share no noun, verb or reporting verb.
"""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from ...scoring.gold import Gold


class Verb(NamedTuple):
    present: str
    past: str
    participle: str


class Vocabulary(NamedTuple):
    nouns: list[str]
    verbs: list[Verb]
    intransitives: list[str]
    reporting: list[str]
    factive: list[str]


class RolePair(NamedTuple):
    premise: str
    hypothesis: str
    label: Gold
    kind: str


def _verbs(regular: str, *irregular: Verb) -> list[Verb]:
    stems = regular.split()
    return [*(Verb(f"{s}s", *[f"{s.removesuffix('e')}ed"] * 2) for s in stems), *irregular]


TRAINING_WORDS = Vocabulary(
    nouns="""baker pilot farmer editor soldier clerk coach singer plumber judge waiter banker
    girl boy woman man dog cat horse company bank council supplier customer landlord
    manager tourist officer neighbour analyst visitor owner Anna Marco Priya Tom
    Helen Omar""".split(),
    verbs=_verbs(
        """help follow chase thank warn blame visit hire greet praise kick interview rescue invite
        accuse defeat replace contact support advise admire avoid""",
        Verb("sees", "saw", "seen"),
        Verb("pays", "paid", "paid"),
        Verb("teaches", "taught", "taught"),
        Verb("bites", "bit", "bitten"),
    ),
    intransitives="left laughed arrived resigned waited won shouted slept agreed smiled".split(),
    reporting=["said", "believed", "hoped", "claimed", "thought", "dreamed", "assumed"],
    factive=["knew", "remembered", "forgot", "learned"],
)
TEST_WORDS = Vocabulary(
    nouns="""nurse driver lawyer athlete doctor artist student senator dentist sailor actor
    chef tenant guard fox goat auditor agency professor secretary Lena Victor""".split(),
    verbs=_verbs(
        "call question trust phone insult recommend mention encourage introduce attack",
        Verb("stops", "stopped", "stopped"),
        Verb("chooses", "chose", "chosen"),
    ),
    intransitives=["danced", "ran", "retired", "complained", "performed", "fainted"],
    reporting=["suspected", "feared", "imagined", "alleged", "supposed"],
    factive=["realized", "discovered"],
)

_ENTAILED, _NOT = Gold.ENTAILMENT, Gold.NOT_ENTAILMENT
# a, b, c are noun phrases; did, does and done are forms of one verb; went is intransitive.
_TEMPLATES = [
    ("swapped", _NOT, "{a} {did} {b}{tail}", "{b} {did} {a}{tail}"),
    ("swapped", _NOT, "{a} {does} {b}{tail}", "{b} {does} {a}"),
    ("swapped", _NOT, "{a} {did} {b}{tail}", "{a} was {done} by {b}{tail}"),
    ("swapped", _NOT, "{a} was {done} by {b}{tail}", "{a} {did} {b}"),
    ("swapped", _NOT, "{a} was {done} by {b}", "{b} was {done} by {a}"),
    ("swapped", _NOT, "{a} who {did} {b} {went}", "{b} {did} {a}"),
    ("swapped", _NOT, "{a} near {c} {did} {b}", "{c} {did} {b}"),
    ("swapped", _NOT, "{a} who {did} {b} {went}", "{b} {went}"),
    ("passive", _ENTAILED, "{a} {did} {b}{tail}", "{b} was {done} by {a}{tail}"),
    ("passive", _ENTAILED, "{b} was {done} by {a}{tail}", "{a} {did} {b}"),
    ("passive", _ENTAILED, "{b} is {done} by {a}", "{a} {does} {b}"),
    ("passive", _ENTAILED, "{a} {did} {b}{tail}", "{b} was {done}"),
    ("lifted", _NOT, "if {a} {did} {b}, {c} {went}", "{a} {did} {b}"),
    ("lifted", _NOT, "if {a} {went}, {b} {did} {c}", "{b} {did} {c}"),
    ("lifted", _NOT, "{c} {went} if {a} {did} {b}", "{a} {did} {b}"),
    ("lifted", _NOT, "unless {a} {went}, {b} {did} {c}", "{a} {went}"),
    ("lifted", _NOT, "{c} {said} that {a} {did} {b}{tail}", "{a} {did} {b}{tail}"),
    ("lifted", _NOT, "{c} {said} {a} {went}{tail}", "{a} {went}"),
    ("asserted", _ENTAILED, "{because} {a} {did} {b}, {c} {went}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{b} {did} {c} {because} {a} {went}", "{b} {did} {c}"),
    ("asserted", _ENTAILED, "{c} {knew} that {a} {did} {b}{tail}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{a} who {did} {b} {went}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{a} near {c} {did} {b}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{a} and {c} {did} {b}{tail}", "{c} {did} {b}"),
    ("asserted", _ENTAILED, "{c} {said} that {a} {did} {b} today", "{c} {said} that {a} {did} {b}"),
]
_TAILS = ["", "", "", " at the station", " in the morning", " on Friday", " after the meeting"]
_ADJECTIVES = ["", "", "", "", "young ", "new ", "local "]


def role_pairs(words: Vocabulary, size: int, seed: int = 0) -> Iterator[RolePair]:
    rng = random.Random(seed)
    for kind, label, *templates in islice(cycle(_TEMPLATES), size):
        a, b, c = (
            noun if noun.istitle() else f"the {rng.choice(_ADJECTIVES)}{noun}"
            for noun in rng.sample(words.nouns, 3)
        )
        does, did, done = rng.choice(words.verbs)
        slots = {
            "went": rng.choice(words.intransitives),
            "said": rng.choice(words.reporting),
            "knew": rng.choice(words.factive),
            "because": rng.choice(["because", "after", "although", "since"]),
            "tail": rng.choice(_TAILS),
        }
        texts = [t.format(a=a, b=b, c=c, does=does, did=did, done=done, **slots) for t in templates]
        premise, hypothesis = (f"{text[0].upper()}{text[1:]}." for text in texts)
        yield RolePair(premise, hypothesis, label, kind)
