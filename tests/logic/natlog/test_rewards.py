import pytest

from spacy_epr import InputError
from spacy_epr.logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV, SOUND_JOIN, Context
from spacy_epr.logic.natlog.rewards import Executor, step_rewards, target_of

ENTAILED, CONTRADICTED, NEUTRAL = {EQ, FWD}, {NEG, ALT}, {REV, COV, IND}


@pytest.mark.parametrize(
    ("cats", "relation", "target"),
    [
        ({"entailment": 1.0, "neutral": 0.0}, None, ENTAILED),
        ({"contradiction": 1.0}, None, CONTRADICTED),
        ({"neutral": 1.0}, None, NEUTRAL),
        ({"contradiction": 0.5, "neutral": 0.5}, None, CONTRADICTED | NEUTRAL),
        ({"neutral": 1.0}, "reverse_entailment", {REV}),
    ],
)
def test_targets(cats, relation, target):
    assert target_of(cats, relation) == target


def test_an_unlabelled_pair_is_refused():
    with pytest.raises(InputError, match="gold label"):
        target_of({})


@pytest.mark.parametrize(
    ("states", "target", "rewards"),
    [
        ([EQ, FWD, FWD], ENTAILED, [1, 1, 1]),
        ([EQ, EQ], ENTAILED, [0, 0]),
        ([EQ, EQ], {EQ}, [1, 1]),
        ([FWD, IND, IND], ENTAILED, [0, -1, 0]),
        ([EQ, ALT, ALT], ENTAILED, [0, -0.5, -1]),
        ([EQ, FWD, FWD], CONTRADICTED, [-0.25, -0.5, -1]),
        ([EQ, REV, REV], CONTRADICTED, [-0.25, -1, 0]),
        ([EQ, IND], {REV}, [-0.5, -1]),
    ],
)
def test_rewards(states, target, rewards):
    assert step_rewards(states, frozenset(target), discount=0.5) == rewards


def test_the_executor_projects_before_it_joins():
    executor = Executor([(), (Context.NOT,)], frozenset(ENTAILED), SOUND_JOIN)
    assert executor.states([FWD, REV]) == [FWD, FWD]
    assert not executor.reaches_target([FWD, FWD])
