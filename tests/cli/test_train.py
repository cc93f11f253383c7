import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
import spacy

import spacy_epr
from spacy_epr.jobs import own_pipeline as training
from spacy_epr.logic.labels import Gold
from spacy_epr.models.encoders.hub import CROSS_ENCODER
from spacy_epr.training.checkpoints import TrainingFolder

ROBERTA = "cross-encoder/nli-MiniLM2-L6-H768"
PEOPLE = ["man", "woman", "boy", "girl", "nurse", "farmer", "pilot", "singer"]
PLACES = ["park", "kitchen", "library"]


def write_pairs(label):
    """The bundled pipeline calls these contradictions."""
    rows = [
        f"A {person} sleeps in the {place}.,A {person} runs in the {place}.,{label}\n"
        for person, place in product(PEOPLE, PLACES)
    ]
    Path("pairs.csv").write_text("premise,hypothesis,label\n" + "".join(rows) + "A dog.,,neutral\n")


def test_training_resumes_and_learns_the_files_own_convention(epr, nlp, monkeypatch):
    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    write_pairs("neutral")
    command, save = ["train", "pairs.csv", "-o", "models/mine", "--epochs", 60], TrainingFolder.save
    with monkeypatch.context() as patch:
        patch.setattr(TrainingFolder, "save", save_and_stop)
        epr(*command, status=130)
    result = epr(*command, status=1)
    assert "Continuing from the checkpoint" in result.stderr
    lines = [line.split()[:2] for line in result.stdout.splitlines()]
    assert ["Before", "0.0"] in lines
    assert ["After", "100.0"] in lines
    assert "row 25: hypothesis is empty" in result.stderr
    assert not list(Path("models/mine").glob(".*"))

    pair = ("A baker sleeps in the garden.", "A baker runs in the garden.")
    Path("models/mine").rename("moved")
    assert nlp(pair)._.label == "contradiction"
    assert spacy.load("moved")(pair)._.label == "neutral"
    assert (
        json.loads(epr("explain", *pair, "--json", "--model", "moved").stdout)["label"] == "neutral"
    )
    assert "--overwrite" in epr("train", "pairs.csv", "-o", "moved", status=2).stderr


def test_training_that_does_harm_is_undone(epr, nlp, monkeypatch):
    def adapt_to_wrong_labels(nlp, train, dev, *arguments, **options):
        wrong = [replace(row, label=Gold.ENTAILMENT) for row in train]
        adapt(nlp, wrong, wrong, *arguments, **options)

    adapt = training.adapt
    monkeypatch.setattr(training, "adapt", adapt_to_wrong_labels)
    write_pairs("contradiction")
    nlp.to_disk("mine")
    Path("mine/notes.txt").write_text("kept")
    result = epr("train", "pairs.csv", "-o", "mine", "--overwrite", "--epochs", 60, status=1)
    assert "made it worse" in result.stdout
    pair = ("A man sleeps in the park.", "A man runs in the park.")
    assert spacy.load("mine")(pair).cats == pytest.approx(nlp(pair).cats, abs=1e-4)
    assert Path("mine/notes.txt").read_text() == "kept"


def test_a_folder_of_other_files_is_never_written(epr):
    write_pairs("neutral")
    assert "other files" in epr("train", "pairs.csv", "-o", ".", "--overwrite", status=2).stderr
    assert "is a file" in epr("train", "pairs.csv", "-o", "pairs.csv", status=2).stderr


def test_training_gives_any_encoder_a_head_that_refuses_other_encoders(epr):
    write_pairs("neutral")
    epr("train", "pairs.csv", "-o", "mine", "--encoder", ROBERTA, "--epochs", 60, status=1)
    pair = ("A baker sleeps in the garden.", "A baker runs in the garden.")
    assert spacy_epr.load(encoder=ROBERTA)(pair)._.label == "contradiction"
    assert spacy.load("mine")(pair)._.label == "neutral"
    assert Path("mine/config.cfg").read_text().count(ROBERTA) == 1
    refusal = epr("explain", *pair, "--model", "mine", "--encoder", CROSS_ENCODER, status=2)
    assert f"trained for the encoder {ROBERTA}, and cannot read {CROSS_ENCODER}" in refusal.stderr
