from concurrent.futures import ThreadPoolExecutor

import pytest

import spacy_epr
from spacy_epr.pipeline.judging import judge


def pair(number):
    """New words each time, since those are what a memory zone frees."""
    return f"Zorb{number}ly Quax{number} runs in a park.", f"Quax{number} sleeps in a bed{number}."


def test_four_threads_get_the_answers_that_one_does():
    nlp = spacy_epr.load()

    def call(number):
        return nlp(pair(number))._.label

    def piped(number):
        ((doc, _),) = nlp.pipe([(pair(number), number)], as_tuples=True)
        assert doc.text == "\u2029".join(pair(number))
        return doc._.label

    def in_a_zone(number):
        with nlp.memory_zone():
            return nlp(pair(number))._.label

    def checked(number):
        return spacy_epr.check(pair(number)[0], [pair(number)[1]], nlp=nlp)[0].label

    def answer(number):
        return (call, piped, in_a_zone, checked)[number % 4](number)

    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(answer, range(120)))
    assert together == list(map(answer, range(120)))


def test_judging_inside_a_users_zone_frees_none_of_its_words(nlp):
    with nlp.memory_zone():
        doc = nlp(pair(1000))
        list(judge(nlp, [pair(1001)]))
        assert doc[0].text == "Zorb1000ly"
    with pytest.raises(KeyError):
        nlp.vocab.strings[doc.vocab.strings["Zorb1001ly"]]


def test_an_open_stream_keeps_no_other_thread_waiting(nlp):
    with ThreadPoolExecutor(1) as other:

        def pairs():
            for number in range(2):
                yield other.submit(nlp, pair(number)).result(timeout=60).text

        for doc in nlp.pipe(pairs(), batch_size=1):
            assert other.submit(nlp, doc.text).result(timeout=60)._.label == doc._.label
