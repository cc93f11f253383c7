import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.logic.labels import LABELS, Label
from spacy_epr.logic.natlog.plans import Edit, Move, Plan
from spacy_epr.logic.natlog.relations import (
    ALT,
    EQ,
    FWD,
    IND,
    JOIN_TABLES,
    RELATIONS,
    REV,
    SOUND_JOIN,
    VERDICT,
    Context,
    compose,
    project,
)
from spacy_epr.logic.natlog.search import best_proof, rationale

EDIT = Edit(range(0), range(1))
STEP = st.tuples(
    st.lists(st.floats(0.01, 1), min_size=7, max_size=7),
    st.lists(st.sampled_from(Context), max_size=2).map(tuple),
)


@given(st.lists(STEP, min_size=1, max_size=3), st.sampled_from(list(JOIN_TABLES.values())))
def test_scores_are_each_verdicts_best_proof(steps, table):
    rows, contexts = zip(*steps, strict=True)
    best = dict.fromkeys(LABELS, 0.0)
    for columns in product(range(7), repeat=len(rows)):
        projected = [project(RELATIONS[c], own) for c, own in zip(columns, contexts, strict=True)]
        verdict = VERDICT[compose(projected, table)[-1]]
        weight = math.prod(row[column] for row, column in zip(rows, columns, strict=True))
        best[verdict] = max(best[verdict], weight)

    proof = best_proof(Plan.in_order([EDIT] * len(rows), contexts), rows, table)

    assert proof.scores == pytest.approx({k: v / sum(best.values()) for k, v in best.items()})
    assert proof.scores[proof.label] == max(proof.scores.values())
    assert list(proof.states) == compose(proof.projected, table)


def test_the_most_informative_route_wins():
    """From "all animals" to "some dogs": the noun must change first, under "all"."""
    rows = [[float(relation is exact) for relation in RELATIONS] for exact in (FWD, REV)]
    quantifier_first = (Move(0, ()), Move(1, (Context.SOME,)))
    noun_first = (Move(1, (Context.NO,)), Move(0, ()))
    proof = best_proof(Plan((EDIT, EDIT), (quantifier_first, noun_first)), rows, SOUND_JOIN)
    assert (proof.route, proof.label) == (noun_first, Label.ENTAILMENT)


@pytest.mark.parametrize(
    ("states", "decisive"),
    [
        ([EQ, FWD, FWD], [False, True, False]),
        ([FWD, ALT, ALT], [False, True, False]),
        ([REV, IND], [True, False]),
    ],
)
def test_rationale(states, decisive):
    assert rationale(states) == decisive
