import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from spacy_epr import InputError
from spacy_epr.files.rows import Row
from spacy_epr.training.adaptation import split_by_premise


@given(st.lists(st.sampled_from(["a", "A .", "b", " b", "c", "d", "e"])), st.integers(0, 9))
def test_the_dev_split_shares_no_premise_and_loses_no_row(premises, seed):
    def letters(rows):
        return {row.premise.strip()[0].lower() for row in rows}

    rows = [Row(number, premise) for number, premise in enumerate(premises)]
    assume(len(letters(rows)) > 1)
    train, dev = split_by_premise(rows, 0.2, seed)
    assert train and dev
    assert not letters(train) & letters(dev)
    assert sorted(row.number for row in train + dev) == list(range(len(rows)))


def test_the_dev_split_has_the_size_asked_for():
    rows = [Row(number, str(number // 2)) for number in range(100)]
    assert len(split_by_premise(rows, 0.2, 0)[1]) == 20


def test_one_premise_cannot_be_split():
    with pytest.raises(InputError, match="two different premises"):
        split_by_premise([Row(1, "a"), Row(2, "A.")], 0.2, 0)
