import pytest

import spacy_epr
from spacy_epr.pipeline.claims.cases import judge_of

FACTS = "The museum opens at nine. It has a café. Coats stay downstairs. Dogs wait outside. "
LONG = FACTS + " ".join(f"Room {n} shows paintings of the river in spring." for n in range(40))


@pytest.fixture
def evidence_read(monkeypatch):
    """A function that gives the evidence of each pass of the encoder for a claim."""
    nlp, passes = spacy_epr.load("base", task="check"), []
    reader = judge_of(nlp).reader
    for name in ("read", "verdicts"):
        own = getattr(reader, name)
        monkeypatch.setattr(reader, name, lambda pairs, own=own: passes.extend(pairs) or own(pairs))

    def read(source, claim):
        spacy_epr.check(source, claim, nlp=nlp)
        return [evidence for evidence, _ in passes]

    return read


def test_a_claim_that_its_close_evidence_supports_takes_one_pass(evidence_read):
    (evidence,) = evidence_read(LONG, "The museum opens at nine.")
    assert "opens at nine" in evidence


def test_a_claim_fails_only_after_the_wide_evidence_is_read(evidence_read):
    close, wide = evidence_read(LONG, "The museum sells umbrellas.")
    assert len(wide) > 3 * len(close)


def test_a_short_source_is_always_read_whole(evidence_read):
    assert evidence_read(FACTS, "The museum opens at nine.")[-1] == FACTS.strip()
