"""A fragment of English with its truth conditions, and small random worlds to try them in.

It reads sentences as docs/reference/logic.md says that proofs do: scope follows word order, and a
quantifier or "only" speaks of something. Nothing here uses the code that it checks.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

PEOPLE = frozenset(range(7))
NAMES = {"Mary": 0, "John": 1, "Susan": 2}
NOUNS = {
    "child": "children", "boy": "boys", "girl": "girls", "doctor": "doctors", "surgeon": "surgeons"
}  # fmt: skip
ADJECTIVES = ("tall", "short", "hungry")
VERBS = {"move": "moved", "dance": "danced", "laugh": "laughed", "pass": "passed", "fail": "failed"}
TRANSITIVES = {"touch": "touched", "kiss": "kissed"}
STATES = ("asleep", "awake", "rich", "poor")

KINDS_OF = {
    "boy": "child", "girl": "child", "surgeon": "doctor", "dance": "move", "kiss": "touch"
}  # fmt: skip
EXHAUSTIVE = [("pass", "fail"), ("asleep", "awake")]
OPPOSITES = [("boy", "girl"), ("tall", "short"), ("rich", "poor"), *EXHAUSTIVE]

# Whether it holds of `n` out of `total`.
QUANTIFIERS = {
    "some": lambda n, total: n > 0,
    "every": lambda n, total: n == total,
    "all": lambda n, total: n == total,
    "no": lambda n, total: n == 0,
    "not all": lambda n, total: n < total,
    "most": lambda n, total: 2 * n > total,
    "at least two": lambda n, total: n >= 2,
    "more than two": lambda n, total: n > 2,
    "at most two": lambda n, total: n <= 2,
    "fewer than two": lambda n, total: n < 2,
    "exactly two": lambda n, total: n == 2,
    "only two": lambda n, total: n == 2,
    "only three": lambda n, total: n == 3,
}
JOINS = {
    "{} and {}": lambda a, b: a and b,
    "{} or {}": lambda a, b: a or b,
    "neither {} nor {}": lambda a, b: not (a or b),
}
CONDITIONALS = {
    "if {1}, {0}": lambda main, condition: main or not condition,
    "if {1} {0}": lambda main, condition: main or not condition,
    "{0} if {1}": lambda main, condition: main or not condition,
}


class VacuousError(Exception):
    """The sentence speaks of nothing in this world, so it is neither true nor false."""


class Phrase(NamedTuple):
    """`holds` takes a world, and then a person (of a predicate) or a predicate (of a subject)."""

    text: str
    holds: Callable
    plural: bool = False
    condition: Callable | None = None


def random_world(rng):
    pairs = [(x, y) for x in PEOPLE for y in PEOPLE]
    world = {}
    for word in (*NOUNS, *ADJECTIVES, *VERBS, *TRANSITIVES, *STATES, "slowly"):
        share = rng.choice((0.4, 0.7, 0.9) if word in NOUNS else (0.1, 0.3, 0.5, 0.7, 0.9, 1))
        cases = pairs if word in TRANSITIVES else PEOPLE
        world[word] = {case for case in cases if rng.random() < share}
    for first, second in EXHAUSTIVE:
        world[second] = set(PEOPLE - world[first])
    for pair in OPPOSITES:
        for case in world[pair[0]] & world[pair[1]]:
            world[rng.choice(pair)].remove(case)
    for narrow, wide in KINDS_OF.items():
        world[wide] |= world[narrow]
    return world


def random_pair(seed):
    """A sentence, and the one that results from making up to three of its choices anew."""
    rng = random.Random(seed)
    first = Writer(rng, {})
    premise = hypothesis = first.sentence()
    while hypothesis.text == premise.text:
        changed = rng.sample(list(first.choices), rng.choice((1, 2, 2, 3)))
        kept = {key: value for key, value in first.choices.items() if key not in changed}
        hypothesis = Writer(rng, kept).sentence()
    return rng.sample([premise, hypothesis], 2)


class Writer:
    """Each choice is kept under its place in the sentence, so that it can be made again alone."""

    def __init__(self, rng, choices):
        self.rng, self.choices = rng, choices

    def choose(self, place, options, otherwise=0):
        """`otherwise` is the chance of choosing nothing."""
        if place not in self.choices:
            nothing = self.rng.random() < otherwise
            self.choices[place] = None if nothing else self.rng.choice(list(options))
        return self.choices[place]

    def sentence(self):
        main = self.clause("main", 2)
        if form := self.choose("conditional", CONDITIONALS, 0.8):
            condition, holds = self.clause("condition", 0), main.holds
            main = Phrase(
                form.format(main.text, condition.text),
                lambda w: CONDITIONALS[form](holds(w), condition.holds(w)),
                condition=condition.holds,
            )
        return main._replace(text=f"{main.text[0].upper()}{main.text[1:]}.")

    def clause(self, at, depth):
        subject = self.noun_phrase(f"{at} subject", depth, is_subject=True)
        predicate = self.predicate(f"{at} predicate", depth, subject.plural)
        return Phrase(
            f"{subject.text} {predicate.text}",
            lambda w: subject.holds(w, lambda x: predicate.holds(w, x)),
        )

    def noun_phrase(self, at, depth, is_subject=False, denied=False):
        kinds = ["names", "names", "only", "comparison"] if is_subject else ["names"]
        kind = self.choose(f"{at} kind", kinds, 0.55)
        if kind == "comparison":
            return self.comparison(at)
        if kind == "names":
            return self.names(at, denied)
        words = [word for word in QUANTIFIERS if is_subject or word != "not all"]
        word = "only" if kind else self.choose(f"{at} quantifier", words)
        noun = self.noun(at, depth, plural=word != "every")

        def holds(world, predicate):
            group = {x for x in PEOPLE if noun.holds(world, x)}
            if word == "only":
                cases = set(filter(predicate, PEOPLE))
                if not cases:
                    raise VacuousError
                return cases <= group
            if not group:
                raise VacuousError
            return QUANTIFIERS[word](sum(map(predicate, group)), len(group))

        said = "any" if denied and word == "some" else word
        return Phrase(f"{said} {noun.text}", holds, noun.plural)

    def comparison(self, at):
        word = self.choose(f"{at} comparative", ["more", "fewer"])
        nouns = [self.noun(place, 0, plural=True) for place in (at, f"{at} standard")]

        def holds(w, predicate):
            first, second = (sum(n.holds(w, x) and predicate(x) for x in PEOPLE) for n in nouns)
            return first > second if word == "more" else first < second

        return Phrase(f"{word} {nouns[0].text} than {nouns[1].text}", holds, plural=True)

    def names(self, at, denied):
        form = self.choose(f"{at} join", JOINS, 0.45)
        if not form or (denied and "nor" in form):  # "did not kiss neither" is said for emphasis
            return Phrase("Mary", lambda w, predicate: predicate(NAMES["Mary"]))
        both = self.choose(f"{at} names", [("Mary", "John"), ("Susan", "Mary")])
        return Phrase(
            form.format(*both),
            lambda w, predicate: JOINS[form](*(predicate(NAMES[name]) for name in both)),
            plural="and" in form,
        )

    def noun(self, at, depth, plural):
        noun = self.choose(f"{at} noun", NOUNS)
        adjective = self.choose(f"{at} adjective", ADJECTIVES, 0.7)
        other = None if adjective else self.choose(f"{at} other noun", ["doctor"], 0.9)
        clause = None
        if depth and not other and self.choose(f"{at} relative", [True], 0.8):
            clause = self.predicate(f"{at} who", depth - 1, plural, may_join=depth > 1)

        def holds(world, x):
            fits = x in world[noun] or x in world.get(other, ())
            fits = fits and (not adjective or x in world[adjective])
            return fits and (not clause or clause.holds(world, x))

        head = " or ".join(NOUNS[each] if plural else each for each in (noun, other) if each)
        words = adjective, head, clause and f"who {clause.text}"
        return Phrase(" ".join(filter(None, words)), holds, plural)

    def predicate(self, at, depth, plural, may_join=True):
        denied = self.choose(f"{at} not", [True], 0.65)
        form = may_join and self.choose(f"{at} join", JOINS, 0.75)
        if not form:
            return self.verb_phrase(at, depth, plural, denied)
        # One "not" may govern both verbs, as in "did not dance or laugh".
        shared = denied and "nor" not in form and self.choose(f"{at} shared", [True], 0.4)
        if shared:
            first, second = self.verb(at, bare=True), self.verb(f"{at} second", bare=True)
            return Phrase(
                f"did not {form.format(first.text, second.text)}",
                lambda w, x: not JOINS[form](first.holds(w, x), second.holds(w, x)),
            )
        # A relative clause on the first verb's object could take the second verb too.
        first = self.verb_phrase(at, 0, plural, denied and "nor" not in form)
        # "Was not poor and moved" could be a passive.
        denied = "nor" not in form and self.choose(f"{at} second not", [True], 0.8)
        denied = denied or first.text.startswith(("was not", "were not"))
        second = self.verb_phrase(f"{at} second", 0, plural, denied)
        return Phrase(
            form.format(first.text, second.text),
            lambda w, x: JOINS[form](first.holds(w, x), second.holds(w, x)),
        )

    def verb_phrase(self, at, depth, plural, denied):
        kind = self.choose(f"{at} kind", ["state", "object", "object"], 0.55)
        if kind == "state":
            state = self.choose(f"{at} state", STATES)
            text = f"{'were' if plural else 'was'} {'not ' if denied else ''}{state}"
            return Phrase(text, lambda w, x: (x in w[state]) != bool(denied))
        phrase = self.transitive(at, depth, denied) if kind else self.verb(at, bare=denied)
        if not denied:
            return phrase
        return Phrase(f"did not {phrase.text}", lambda w, x: not phrase.holds(w, x))

    def transitive(self, at, depth, denied):
        verb = self.choose(f"{at} transitive", TRANSITIVES)
        target = self.noun_phrase(f"{at} object", min(depth, 1), denied=denied)
        return Phrase(
            f"{verb if denied else TRANSITIVES[verb]} {target.text}",
            lambda w, x: target.holds(w, lambda y: (x, y) in w[verb]),
        )

    def verb(self, at, bare):
        verb = self.choose(f"{at} verb", VERBS)
        text = verb if bare else VERBS[verb]
        if verb in ("pass", "fail"):
            return Phrase(f"{text} the exam", lambda w, x: x in w[verb])
        # In "who moved slowly left", the adverb could go with either verb.
        if "subject who" not in at and self.choose(f"{at} adverb", [True], 0.75):
            return Phrase(f"{text} slowly", lambda w, x: x in w[verb] and x in w["slowly"])
        return Phrase(text, lambda w, x: x in w[verb])
