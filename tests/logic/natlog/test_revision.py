from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.logic.natlog.relations import ALT, EQ, FWD, IND, REV, SOUND_JOIN, Context
from spacy_epr.logic.natlog.revision import Change, changed, revise_by_answer, revise_by_knowledge
from spacy_epr.logic.natlog.revision_statistics import Outcome, RevisionStatistics
from spacy_epr.logic.natlog.rewards import Executor

ROW = {EQ: 0.1, FWD: 0.15, REV: 0.2, ALT: 0.05, IND: 0.5}
ENTAILED = frozenset({EQ, FWD})


def revise(program, proposals, target, *, exploration=0.0, rounds=1, seed=0):
    executor = Executor([()] * len(program), target, SOUND_JOIN)
    settings = {"rounds": rounds, "exploration": exploration, "rng": Random(seed)}
    return revise_by_knowledge(program, proposals, [ROW] * len(program), executor, **settings)


def test_the_likeliest_verified_proposal_is_applied():
    proposals = [Change(1, EQ), Change(1, REV), Change(1, FWD)]
    assert revise([EQ, IND], proposals, ENTAILED) == ([EQ, FWD], [Change(1, FWD)])


def test_a_right_program_is_revised_too_and_a_proposal_is_used_once():
    proposals = [Change(0, FWD), Change(1, EQ)]
    assert revise([EQ, FWD], proposals, ENTAILED, rounds=3) == ([FWD, EQ], proposals)


def test_an_unverified_proposal_is_accepted_by_its_probability_ratio():
    runs = [revise([IND], [Change(0, REV)], ENTAILED, seed=seed) for seed in range(2000)]
    accepted = sum(program == [REV] for program, _ in runs) / len(runs)
    assert accepted == pytest.approx(ROW[REV] / ROW[IND], abs=0.04)


@given(
    st.lists(st.tuples(st.sampled_from(list(ROW)), st.sampled_from(Context)), min_size=1),
    st.sampled_from([ENTAILED, frozenset({ALT}), frozenset({REV})]),
)
def test_the_answer_search_agrees_with_enumeration(steps, target):
    program = [relation for relation, _ in steps]
    executor = Executor([(context,) for _, context in steps], target, SOUND_JOIN)
    changes = [Change(step, relation) for step in range(len(steps)) for relation in ROW]
    good = [one for one in changes if executor.states(changed(program, one))[-1] in target]
    best = max(good, key=lambda one: ROW[one.relation], default=None)
    assert revise_by_answer(program, [], [ROW] * len(steps), executor) == best


def test_the_answer_search_prefers_a_proposal():
    executor = Executor([()], ENTAILED, SOUND_JOIN)
    assert revise_by_answer([IND], [Change(0, EQ)], [ROW], executor) == Change(0, EQ)


@pytest.mark.parametrize(("candidates", "change"), [(2, None), (3, Change(0, FWD))])
def test_the_answer_search_can_keep_to_the_likeliest_relations(candidates, change):
    executor = Executor([()], ENTAILED, SOUND_JOIN)
    assert revise_by_answer([IND], [Change(0, EQ)], [ROW], executor, candidates) == change


def test_statistics_keep_the_start_and_follow_the_end():
    one = [Change(0, FWD)]
    statistics = RevisionStatistics(window=2)
    for outcome in [(one, one, [], False), (one, [], [], True), *[(one, one, one, True)] * 3]:
        statistics.add(Outcome(*outcome))
    saved = statistics.to_dict()
    start, end = saved["start"], saved["end"]
    assert (start["revised"], start["knowledge_only"], start["success"]) == (0.5, 1, 0)
    assert start["by_knowledge"]["forward_entailment"] == 0.5
    assert (end["revised"], end["both"], end["success"]) == (1, 1, 1)

    resumed = RevisionStatistics(window=2)
    resumed.restore(saved)
    for _ in range(2):
        resumed.add(Outcome([], [], [], True))
    assert resumed.to_dict()["start"] == start
