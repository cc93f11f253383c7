"""What a proof calls entailment or contradiction must hold in every world.

The fragment's own lexicon stands in for the relation head, so a failure is one of logic or scope.
"""

import random
from collections import Counter

import pytest

from spacy_epr.logic.natlog.relations import ALT, EQ, FWD, IND, RELATIONS, REV, SOUND_JOIN
from spacy_epr.logic.natlog.search import best_proof
from spacy_epr.proofs.edit_stepper import plan_edits

from .fragment import (
    KINDS_OF,
    NOUNS,
    OPPOSITES,
    TRANSITIVES,
    VERBS,
    VacuousError,
    random_pair,
    random_world,
)

PAIRS = 800
WORLDS = [random_world(random.Random(seed)) for seed in range(300)]
LEMMAS = {form: lemma for lemma, form in (NOUNS | VERBS | TRANSITIVES).items()}


def relation_of(doc, edit):
    if edit.exact:
        return edit.exact
    first, second = (
        " ".join(LEMMAS.get(doc[i].lower_, doc[i].lower_) for i in half if doc[i].text != "did")
        for half in (edit.premise, edit.hypothesis)
    )
    if {first, second} in map(set, [*OPPOSITES, ("more", "fewer")]):
        return ALT
    if KINDS_OF.get(first) == second or KINDS_OF.get(second) == first:
        return FWD if KINDS_OF.get(first) == second else REV
    return EQ if first == second else IND


def prove(doc):
    plan = plan_edits(doc, always=True)
    relations = [relation_of(doc, edit) for edit in plan.edits]
    rows = [[float(each is relation) for each in RELATIONS] for relation in relations]
    return plan, best_proof(plan, rows, SOUND_JOIN)


def refutes(world, premise, hypothesis, verdict):
    try:
        if not premise.holds(world):
            return False
        if verdict == "entailment":
            return not hypothesis.holds(world)
        if premise.condition and hypothesis.condition:  # they clash only once they apply
            applies = premise.condition(world) and hypothesis.condition(world)
            return applies and hypothesis.holds(world)
        return hypothesis.holds(world)
    except VacuousError:
        return False


@pytest.fixture(scope="module")
def proved(nlp):
    pairs = [random_pair(seed) for seed in range(PAIRS)]
    texts = [(premise.text, hypothesis.text) for premise, hypothesis in pairs]
    docs = nlp.pipe(texts, disable=set(nlp.pipe_names) - {"pair_parser"})
    verdicts = [prove(doc)[1].label for doc in docs]
    return [(*pair, label) for pair, label in zip(pairs, verdicts, strict=True)]


def test_no_world_refutes_a_proof(proved):
    unsound = [
        (premise.text, hypothesis.text, str(verdict))
        for premise, hypothesis, verdict in proved
        if verdict != "neutral" and any(refutes(w, premise, hypothesis, verdict) for w in WORLDS)
    ]
    assert unsound == []


def test_there_are_proofs_to_refute(proved):
    verdicts = Counter(verdict for *_, verdict in proved)
    assert verdicts["entailment"] > PAIRS / 15
    assert verdicts["contradiction"] > PAIRS / 30


@pytest.mark.parametrize("verdict", ["entailment", "contradiction"])
def test_the_worlds_refute_most_guesses(proved, verdict):
    unproved = [pair for *pair, label in proved if label == "neutral"][:100]
    refuted = sum(any(refutes(world, *pair, verdict) for world in WORLDS) for pair in unproved)
    assert refuted > 75
