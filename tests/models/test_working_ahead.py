from contextlib import closing

import pytest
import torch
from spacy.language import Language

from spacy_epr import load
from spacy_epr.models.working_ahead import working_ahead

PAIRS = [(f"A {'very ' * (n % 23)}big dog runs.", f"Dog {n % 40} moves.") for n in range(60)]


@pytest.fixture
def two_cores(nlp):
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    nlp.get_pipe("phrase_aligner").encoder.attach(None)
    yield
    torch.set_num_threads(threads)


@pytest.mark.parametrize("cores", [2, 16])
def test_each_job_is_done_once_and_not_all_are_done_ahead(cores):
    done, seen = [], []
    for part, results in working_ahead(lambda job: done.append(job) or -job, range(500), cores):
        assert results() == [-job for job in part]
        seen += part
        assert len(done) < len(seen) + 100
    assert seen == sorted(done) == list(range(500))


def test_a_job_that_fails_fails_only_its_own_part():
    # Left open, it would reset the number of threads in whichever test it is collected.
    with closing(working_ahead(lambda job: 1 / (job - 25), range(30), 2)) as parts:
        for _ in range(2):
            assert len(next(parts)[1]()) == 10
        with pytest.raises(ZeroDivisionError):
            next(parts)[1]()


def test_docs_come_back_in_order_with_the_results_that_each_has_alone(nlp, two_cores):
    pairs = [*PAIRS, *PAIRS[:3]]
    nlp(pairs[7])
    together = [doc._.explanation for doc in nlp.pipe(pairs)]
    assert torch.get_num_threads() == 2
    nlp.get_pipe("phrase_aligner").encoder.attach(None)
    for pair, found in zip(pairs, together, strict=True):
        assert (found.premise, found.hypothesis) == pair
        assert found.scores == pytest.approx(nlp(pair)._.explanation.scores, abs=1e-4)


def test_a_users_component_gets_the_docs_in_their_order(two_cores):
    seen = []
    Language.component("order_noter", func=lambda doc: seen.append(doc.text) or doc.copy())
    own = load()
    own.add_pipe("order_noter")
    texts = [doc.text for doc in own.pipe(PAIRS)]
    assert texts == seen == ["\u2029".join(pair) for pair in PAIRS]
