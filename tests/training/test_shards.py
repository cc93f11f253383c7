import pytest

from spacy_epr import InputError
from spacy_epr.logic.labels import Gold
from spacy_epr.training.corpora import shards as corpus
from spacy_epr.training.generated.role_pairs import TEST_WORDS, TRAINING_WORDS


def test_shards_stream_every_pair_once_an_epoch_in_a_new_order(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "SHARD_SIZE", 4)
    nlp, golds = corpus.parsing_pipeline(), list(Gold)
    pairs = [((f"Dog {n} doesn't run.", "It sits."), golds[n % 4].cats) for n in range(22)]
    assert corpus.write_shards(nlp, pairs, tmp_path / "train") == 22
    expected = {"\u2029".join(pair): cats for pair, cats in pairs}

    read = corpus.create_pair_corpus(str(tmp_path), shuffle=True)
    first, second = list(read(nlp)), list(read(nlp))
    for epoch in (first, second):
        assert len(epoch) == 22
        assert {example.text: example.reference.cats for example in epoch} == expected
    assert [example.text for example in first] != [example.text for example in second]
    predicted = first[0].predicted
    assert predicted.has_annotation("DEP") and predicted[3].norm_ == "not"
    assert not predicted.cats

    limited = corpus.create_pair_corpus(str(tmp_path), shuffle=True, limit=6)
    assert {example.text for example in limited(nlp)} == set(list(expected)[:6])


def test_a_folder_without_shards_names_the_command(tmp_path):
    with pytest.raises(InputError, match="spacy project run preprocess"):
        corpus.shard_files(tmp_path)


def test_generated_test_pairs_share_no_word_list_with_the_training_ones():
    for training, test in zip(TRAINING_WORDS, TEST_WORDS, strict=True):
        assert training and test and not set(training) & set(test)
