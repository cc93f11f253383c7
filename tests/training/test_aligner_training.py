from itertools import chain

import pytest
import torch
from safetensors.torch import save_file

from spacy_epr import InputError
from spacy_epr.models.heads.word_aligner import WordAligner
from spacy_epr.models.heads.word_pairs import word_pairs
from spacy_epr.training.aligner_training import lesson, train_aligner
from spacy_epr.training.corpora.word_corpora import (
    ALIGNMENTS,
    MarkedPair,
    read_alignments,
    read_edited_pairs,
    read_highlights,
)


def test_the_aligner_overfits_saves_and_reloads(nlp, tmp_path):
    marked = MarkedPair("Yes , dogs chase cats .", "Cats flee hounds .", {(2, 2), (4, 0)})
    doc = nlp(marked[:2])
    (words,) = word_pairs(nlp.get_pipe("phrase_aligner").encoder, [doc])
    train_aligner([lesson(doc, words, marked)] * 16, epochs=40, seed=0).to_disk(tmp_path / "a")
    logits = WordAligner().from_disk(tmp_path / "a")(words)
    linked = {
        (doc[words.premise.tokens[p]].text, doc[words.hypothesis.tokens[h]].text)
        for p, h in (logits[..., 1] > 0).nonzero().tolist()
    }
    assert linked == {("dogs", "hounds"), ("cats", "Cats")}


def test_a_later_format_is_refused(tmp_path):
    save_file({"x": torch.zeros(1)}, tmp_path / "a", {"format": "2"})
    with pytest.raises(InputError, match="upgrade"):
        WordAligner().from_disk(tmp_path / "a")


def test_the_corpora_index_their_own_words(data_dir):
    parts = [
        read_alignments(data_dir, name, dev=dev) for name in ALIGNMENTS for dev in (True, False)
    ]
    assert not set(parts[0]) & set(parts[1])
    for pair in chain(*parts, read_highlights(data_dir)):
        sizes = len(pair.premise.split()), len(pair.hypothesis.split())
        assert all(p < sizes[0] and h < sizes[1] for p, h in pair.links)
    first, second, *_ = read_edited_pairs(data_dir, "dev")
    assert first.original == second.original != first.hypothesis
