import numpy as np
import pytest
from scipy.special import softmax

from spacy_epr import InputError
from spacy_epr.logic.natlog.policy_gradient import PolicyGradient
from spacy_epr.logic.natlog.relations import ALT, EQ, FWD, RELATIONS, REV, SOUND_JOIN, Context
from spacy_epr.logic.natlog.rewards import Executor, Rule

PAPER = {
    "rules": tuple(Rule),
    "answer_driven": True,
    "discount": 0.5,
    "exploration": 0.2,
    "rounds": 3,
    "sampled_weight": 0.5,
    "seed": 0,
}
ENTAILED = frozenset({EQ, FWD})


def objective(**changes):
    return PolicyGradient(**PAPER | changes)


@pytest.mark.parametrize("seed", range(8))
def test_the_gradient_is_the_slope_of_the_loss(seed):
    logits, direction = np.random.default_rng(seed).normal(size=(2, 3, 7))
    executor = Executor([(), (Context.NOT,), ()], ENTAILED, SOUND_JOIN)
    knowledge = [frozenset({Rule.FORWARD})] * 3

    def at(shift):
        policy = softmax(logits + shift * direction, axis=1)
        return objective(seed=seed)(policy, executor, knowledge)

    slope = (at(1e-6)[0] - at(-1e-6)[0]) / 2e-6
    assert slope != 0
    assert (at(0)[1] * direction).sum() == pytest.approx(slope, rel=1e-4)


def test_a_certain_step_is_never_revised():
    policy = np.eye(7, dtype=np.float32)[[RELATIONS.index(ALT)]]
    trainer = objective()
    loss, gradient = trainer(policy, Executor([()], ENTAILED, SOUND_JOIN), [frozenset(Rule)])
    assert (loss, gradient.any(), trainer.statistics.to_dict()["end"]["revised"]) == (0, False, 0)


def learn(trainer, executor, knowledge):
    logits = np.zeros((len(knowledge), 7))
    for _ in range(400):
        logits -= 0.3 * trainer(softmax(logits, axis=1), executor, knowledge)[1]
    return [RELATIONS[column] for column in logits.argmax(axis=1)]


def test_a_sentence_label_alone_teaches_the_relation_under_negation():
    executor = Executor([(Context.NOT,)], ENTAILED, SOUND_JOIN)
    assert learn(objective(rules=(), answer_driven=False), executor, [frozenset()]) == [REV]


@pytest.mark.parametrize("seed", range(3))
def test_knowledge_puts_the_blame_on_the_right_step(seed):
    same, opposed = frozenset({Rule.EQUIVALENCE}), frozenset({Rule.ALTERNATION})
    executor = Executor([()] * 3, frozenset({ALT}), SOUND_JOIN)
    assert learn(objective(seed=seed), executor, [same, opposed, same]) == [EQ, ALT, EQ]


@pytest.mark.parametrize(
    ("changes", "by_knowledge", "by_answer"),
    [
        ({}, True, True),
        ({"rules": ["equivalence"]}, False, True),
        ({"answer_driven": False}, True, False),
    ],
)
def test_switches(changes, by_knowledge, by_answer):
    trainer, executor = objective(**changes), Executor([(), ()], ENTAILED, SOUND_JOIN)
    for _ in range(100):
        trainer(np.full((2, 7), 1 / 7), executor, [frozenset({Rule.FORWARD}), frozenset()])
    end = trainer.statistics.to_dict()["end"]
    assert any(end["by_knowledge"].values()) is by_knowledge
    assert any(end["by_answer"].values()) is by_answer


def test_several_samples_give_the_mean_of_single_ones_and_count_as_one_pair():
    case = np.full((2, 7), 1 / 7), Executor([(), ()], ENTAILED, SOUND_JOIN), [frozenset(Rule)] * 2
    single, several = objective(), objective(samples=5)
    losses, gradients = zip(*(single(*case) for _ in range(5)), strict=True)
    loss, gradient = several(*case)
    assert len(set(losses)) > 1
    assert loss == pytest.approx(np.mean(losses))
    np.testing.assert_allclose(gradient, np.mean(gradients, axis=0), atol=1e-12)
    assert several.statistics.to_dict()["end"]["pairs"] == 1


@pytest.mark.parametrize(
    "bad", [{"rules": ["hypernym"]}, {"discount": 2}, {"rounds": -1}, {"samples": 0}]
)
def test_bad_settings_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        objective(**bad)
