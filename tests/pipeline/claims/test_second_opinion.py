from dataclasses import replace

import pytest
import spacy
from scipy.special import expit, logit

import spacy_epr
from spacy_epr.pipeline.claims.cases import judge_of, retrieved_cases
from spacy_epr.pipeline.claims.second_opinion import support_odds
from spacy_epr.scoring.faithfulness import links_imply_verdict

SOURCE = "The ferry leaves at noon. Bicycles are carried at no charge. Dogs must be on a lead."
CLAIMS = ["Bringing your bike is free.", "Dogs can roam as they like.", "The cafe sells soup."]


@pytest.fixture(scope="module")
def alone():
    return spacy_epr.check(SOURCE, CLAIMS, nlp=spacy_epr.load("base", task="check"))


def asking(**settings):
    nlp = spacy_epr.load(task="check")
    judge = judge_of(nlp)
    judge.second_opinion = replace(judge.second_opinion, **settings)
    return nlp, judge.second_opinion


def test_the_score_is_the_stated_sum_and_the_links_still_imply_the_verdict(alone):
    nlp, asked = asking(low=0, high=1)
    opinions = asked.fault_odds(retrieved_cases(nlp, (SOURCE, CLAIMS)))
    report = spacy_epr.check(SOURCE, CLAIMS, nlp=nlp)
    for result, first, second in zip(report, alone, opinions, strict=True):
        odds = asked.own * logit(first.score) + asked.other * support_odds(second) + asked.bias
        assert result.score == pytest.approx(expit(odds), abs=1e-4)
        assert links_imply_verdict(result.explanation)
    assert [result.label for result in report] == ["entailment", "contradiction", "neutral"]


def test_only_claims_within_the_band_are_revised(alone):
    lowest, middle, highest = sorted(result.score for result in alone)
    nlp, _ = asking(low=(lowest + middle) / 2, high=(middle + highest) / 2)
    for result, first in zip(spacy_epr.check(SOURCE, CLAIMS, nlp=nlp), alone, strict=True):
        assert (result.score != first.score) == (first.score == middle)


def test_only_the_default_asks_and_it_saves_whole(tmp_path):
    assert judge_of(spacy_epr.load("base", task="check")).second_opinion is None
    nlp = spacy_epr.load(task="check")
    nlp.to_disk(tmp_path)
    assert judge_of(spacy.load(tmp_path)).second_opinion == judge_of(nlp).second_opinion
    moved = spacy_epr.load(tmp_path, encoder=judge_of(nlp).encoder.model.folder)
    assert judge_of(moved).second_opinion == judge_of(nlp).second_opinion
