import hashlib
import shutil

import nltk
import pytest

from spacy_epr import MissingModelError
from spacy_epr.logic.natlog.rewards import Rule
from spacy_epr.training.corpora.wordnet import fetch_wordnet
from spacy_epr.training.policy_trainer import fired_rules

EQ, FWD, REV, ALT = Rule


@pytest.mark.parametrize(
    ("premise", "hypothesis", "rules"),
    [
        ("A man", "a man.", {EQ, FWD}),
        ("a white cat", "a cat", {EQ, FWD}),
        ("a cat", "a white cat", {REV}),
        ("the dogs", "the animals", {FWD}),
        ("the animals", "the dogs", {REV}),
        ("a tall boy", "a short boy", {ALT}),
        ("a piano", "a river", set()),
        ("", "a river", {REV}),
    ],
)
def test_rules(english, wordnet, premise, hypothesis, rules):
    assert fired_rules(english(premise)[:], english(hypothesis)[:], wordnet) == rules


def test_a_missing_wordnet_names_the_remedy(english, tmp_path):
    with pytest.raises(MissingModelError, match="spacy project run fetch"):
        fired_rules(english("a dog")[:], english("a cat")[:], tmp_path)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """NLTK reads an index from a file, if that is on its data path."""
    folder = tmp_path / "mirror"
    folder.mkdir()
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    return folder


def test_without_an_installed_copy_nltk_downloads_one(wordnet, mirror, tmp_path):
    (mirror / "wordnet").mkdir()
    for file in wordnet.iterdir():
        (mirror / "wordnet" / file.name).write_text(file.name)
    shutil.make_archive(str(mirror / "wordnet"), "zip", mirror, "wordnet")
    archive = mirror / "wordnet.zip"
    data = archive.read_bytes()
    unzipped = sum(len(file.name) for file in wordnet.iterdir())
    (mirror / "index.xml").write_text(
        f'<nltk_data><packages><package id="wordnet" subdir="corpora" unzip="0" '
        f'url="{archive.as_uri()}" size="{len(data)}" unzipped_size="{unzipped}" '
        f'checksum="{hashlib.md5(data).hexdigest()}" '
        f'sha256_checksum="{hashlib.sha256(data).hexdigest()}"/></packages></nltk_data>'
    )
    fetch_wordnet(tmp_path / "assets", installed=(), index_url=(mirror / "index.xml").as_uri())
    assert (tmp_path / "assets" / "data.noun").read_text() == "data.noun"


def test_a_failed_download_names_the_remedy(mirror, tmp_path):
    with pytest.raises(MissingModelError, match="wordnet-base"):
        fetch_wordnet(tmp_path / "assets", installed=(), index_url=(mirror / "none.xml").as_uri())
