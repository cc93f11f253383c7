"""Generated pairs whose phrases all match, so that only roles, clauses and hedges tell them apart.

The training and test pairs share no noun, verb or reporting verb.
"""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from ...logic.labels import Gold


class Verb(NamedTuple):
    plain: str
    present: str
    past: str
    participle: str


class Vocabulary(NamedTuple):
    nouns: list[str]
    verbs: list[Verb]
    intransitives: list[str]
    things: list[str]
    happenings: list[Verb]
    reporting: list[str]
    factive: list[str]
    wishing: list[str]
    failing: list[str]


class RolePair(NamedTuple):
    premise: str
    hypothesis: str
    label: Gold
    kind: str


def _verbs(regular: str, *irregular: Verb) -> list[Verb]:
    stems = regular.split()
    return [*(Verb(s, f"{s}s", *[f"{s.removesuffix('e')}ed"] * 2) for s in stems), *irregular]


TRAINING_WORDS = Vocabulary(
    nouns="""baker pilot farmer editor soldier clerk coach singer plumber judge waiter banker
    girl boy woman man dog cat horse company bank council supplier customer landlord
    manager tourist officer neighbour analyst visitor owner Anna Marco Priya Tom
    Helen Omar""".split(),
    verbs=_verbs(
        """help follow chase thank warn blame visit hire greet praise kick interview rescue invite
        accuse defeat replace contact support advise admire avoid""",
        Verb("see", "sees", "saw", "seen"),
        Verb("pay", "pays", "paid", "paid"),
        Verb("teach", "teaches", "taught", "taught"),
        Verb("bite", "bites", "bit", "bitten"),
    ),
    intransitives="left laughed arrived resigned waited won shouted slept agreed smiled".split(),
    things="market price engine system plan policy road factory network treatment".split(),
    happenings=_verbs("fail change improve close start end recover expand return"),
    reporting="""said believed hoped claimed thought dreamed assumed argued wrote insisted declared
    suggested""".split(),
    factive=["knew", "remembered", "forgot", "learned"],
    wishing=["wanted", "planned", "hoped", "promised"],
    failing=["failed", "refused", "forgot"],
)
TEST_WORDS = Vocabulary(
    nouns="""nurse driver lawyer athlete doctor artist student senator dentist sailor actor
    chef tenant guard fox goat auditor agency professor secretary Lena Victor""".split(),
    verbs=_verbs(
        "call question trust phone insult recommend mention encourage introduce attack",
        Verb("stop", "stops", "stopped", "stopped"),
        Verb("choose", "chooses", "chose", "chosen"),
    ),
    intransitives=["danced", "ran", "retired", "complained", "performed", "fainted"],
    things=["server", "contract", "machine", "project"],
    happenings=_verbs("continue move open stall"),
    reporting=["suspected", "feared", "imagined", "alleged", "supposed"],
    factive=["realized", "discovered"],
    wishing=["intended", "expected"],
    failing=["declined", "neglected"],
)

_ENTAILED, _OPEN, _DENIED = Gold.ENTAILMENT, Gold.NEUTRAL, Gold.CONTRADICTION
# People label swapped roles sometimes as neutral and sometimes as a contradiction.
_NOT = Gold.NOT_ENTAILMENT
# a, b, c are noun phrases; do, does, did and done are forms of one verb; went is intransitive.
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
    ("lifted", _OPEN, "if {a} {did} {b}, {c} {went}", "{a} {did} {b}"),
    ("lifted", _OPEN, "if {a} {went}, {b} {did} {c}", "{b} {did} {c}"),
    ("lifted", _OPEN, "{c} {went} if {a} {did} {b}", "{a} {did} {b}"),
    ("lifted", _OPEN, "unless {a} {went}, {b} {did} {c}", "{a} {went}"),
    ("lifted", _OPEN, "{c} {said} that {a} {did} {b}{tail}", "{a} {did} {b}{tail}"),
    ("lifted", _OPEN, "{c} {said} {a} {went}{tail}", "{a} {went}"),
    ("lifted", _OPEN, "{c} {said} that {event}", "{event}"),
    ("lifted", _OPEN, "if {event}, {c} {went}", "{event}"),
    ("hedged", _OPEN, "{a} {might} {do} {b}{tail}", "{a} will {do} {b}{tail}"),
    ("hedged", _OPEN, "{a} {might} {do} {b}", "{a} {does} {b}"),
    ("hedged", _OPEN, "{thing} {might} {happen}{when}", "{thing} will {happen}{when}"),
    ("hedged", _OPEN, "{thing} {might} {happen}", "{thing} {happens}"),
    ("hedged", _OPEN, "{a} {maybe} {did} {b}{tail}", "{a} {did} {b}"),
    ("hedged", _OPEN, "{a} {wanted} to {do} {b}{tail}", "{a} {did} {b}{tail}"),
    ("weakened", _ENTAILED, "{thing} will {happen}{when}", "{thing} {might} {happen}{when}"),
    ("weakened", _ENTAILED, "{a} {might} {do} {b}{tail}", "{a} {might} {do} {b}"),
    ("denied", _DENIED, "{a} {failed} to {do} {b}{tail}", "{a} {did} {b}{tail}"),
    ("denied", _DENIED, "{c} {knew} that {a} did not {do} {b}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{a} managed to {do} {b}{tail}", "{a} {did} {b}"),
    ("asserted", _ENTAILED, "{c} {knew} that {event}", "{event}"),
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
        do, does, did, done = rng.choice(words.verbs)
        thing, happening = f"the {rng.choice(words.things)}", rng.choice(words.happenings)
        slots = {
            "do": do,
            "thing": rng.choice([thing, thing, "it"]),
            "happen": happening.plain,
            "happens": happening.present,
            "event": f"{thing} {rng.choice([happening.past, happening.present])}",
            "when": rng.choice(["", " soon", " next year", " tonight"]),
            "might": rng.choice(["might", "may", "could"]),
            "maybe": rng.choice(["possibly", "probably", "allegedly", "reportedly"]),
            "wanted": rng.choice(words.wishing),
            "failed": rng.choice(words.failing),
            "went": rng.choice(words.intransitives),
            "said": rng.choice(words.reporting),
            "knew": rng.choice(words.factive),
            "because": rng.choice(["because", "after", "although", "since"]),
            "tail": rng.choice(_TAILS),
        }
        texts = [t.format(a=a, b=b, c=c, does=does, did=did, done=done, **slots) for t in templates]
        premise, hypothesis = (f"{text[0].upper()}{text[1:]}." for text in texts)
        yield RolePair(premise, hypothesis, label, kind)
