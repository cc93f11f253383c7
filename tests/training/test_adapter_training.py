import random
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

import spacy_epr
from spacy_epr import InputError, MissingModelError
from spacy_epr.logic.labels import LABELS, Gold
from spacy_epr.models.encoders.adapters import adapter_file, save_adapter
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.pipeline.loading import BUNDLED
from spacy_epr.training.adaptation import with_adapter
from spacy_epr.training.adapter_training import UpperLayers, train_adapter
from spacy_epr.training.corpora.encoder_mix import Lesson, encoder_mix
from spacy_epr.training.corpora.written_claims import read_written, rule_texts
from spacy_epr.training.fitting import fit
from spacy_epr.training.generated.fact_pairs import fact_pairs
from spacy_epr.training.generated.proved_edits import proved_edits

WRITTEN = Path(__file__).parents[2] / "corpus" / "written"
PAIRS = [
    ("Ann likes tea.", "Ann likes rain."),
    ("A dog runs across the wet field behind the school.", "A dog runs."),
    ("The door is open.", "The door is shut."),
]


def test_the_upper_layers_give_the_whole_models_verdict_at_any_length():
    encoder = shared_cross_encoder(tuned=False)
    pairs = [*PAIRS, ("It rained all day and the river rose. " * 35, "The river fell.")]
    model = UpperLayers(encoder, 10)
    for batch in (pairs[:3], pairs):
        states = [torch.tensor(each.states) for each in encoder.piece_states(batch, 10)]
        assert model(states).detach().numpy() == pytest.approx(encoder.classify(batch), abs=1e-3)


def test_an_adapter_learns_a_label_keeps_the_rest_and_merges_into_both_runtimes(tmp_path):
    encoder, file = shared_cross_encoder(), tmp_path / "mine.safetensors"
    # No encoder would say this untaught.
    taught = Lesson("odd", *PAIRS[0], Gold.ENTAILMENT)
    lessons = [taught, *(Lesson("kept", *pair, None) for pair in PAIRS[1:])] * 800
    factors = train_adapter(encoder, lessons, 11, tmp_path)
    save_adapter(factors, encoder.name, encoder.model.digest, file)
    before = encoder.classify(PAIRS).argmax(axis=1)
    assert LABELS[before[0]] != "entailment"
    for tuned in (True, False):
        adapted = shared_cross_encoder(tuned=tuned, adapter=str(file))
        assert list(adapted.classify(PAIRS).argmax(axis=1)) == [0, *before[1:]]
    assert np.array_equal(encoder.classify(PAIRS).argmax(axis=1), before)


def test_a_stopped_fit_ends_as_an_unbroken_one(tmp_path):
    def run(checkpoint, stop=None):
        weight, seen = torch.nn.Parameter(torch.zeros(2)), []

        def loss(target):
            if target == stop:
                raise KeyboardInterrupt
            seen.append(target)
            return (weight - target).square().sum()

        fit(torch.optim.Adam([weight], 0.1), range(50), loss, 5, tmp_path / checkpoint)
        return weight.tolist(), seen[0]

    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop=33)
    assert run("stopped") == (run("whole")[0], 20)


def test_a_missing_broken_or_newer_adapter_is_refused_by_name(tmp_path):
    with pytest.raises(MissingModelError, match=r"no adapter small\.v99"):
        shared_cross_encoder(adapter="small.v99")
    (broken := tmp_path / "broken.safetensors").write_text("text")
    with pytest.raises(InputError, match="is not an adapter"):
        shared_cross_encoder(adapter=str(broken))
    save_file(load_file(adapter_file("small.v1")), tmp_path / "new.safetensors", {"format": "9"})
    with pytest.raises(InputError, match="format 9"):
        shared_cross_encoder(adapter=str(tmp_path / "new.safetensors"))
    with pytest.raises(InputError, match="trained for the encoder MoritzLaurer"):
        shared_cross_encoder(adapter="base.v1")


def test_a_pipeline_moves_to_another_adapter_with_its_head(nlp, tmp_path):
    copy = shutil.copyfile(adapter_file("small.v1"), tmp_path / "copy.safetensors")
    with_adapter(BUNDLED / "small", copy).to_disk(tmp_path / "moved")
    assert (tmp_path / "moved" / "config.cfg").read_text().count("copy.safetensors") == 1
    assert spacy_epr.load(tmp_path / "moved")(PAIRS[0]).cats == nlp(PAIRS[0]).cats


def test_the_prover_labels_edits_by_their_polarity(english, nlp):
    sentences = [
        "The nurse bought a red car.",
        "All foreign students must pay a fee.",
        "Members can park here unless the gate is closed.",
    ]
    labels = {
        pair: gold
        for seed in range(4)
        for pair, gold in proved_edits(english, nlp, sentences, random.Random(seed))
    }
    assert labels[sentences[0], "The nurse bought a car."] == "entailment"
    assert labels[sentences[1], "All students must pay a fee."] == "not_entailment"
    assert labels[sentences[2], "Members can park here."] == "not_entailment"


def test_generated_facts_never_get_two_labels():
    pairs = list(fact_pairs(3000, random.Random(0)))
    assert len(dict(pairs)) == len(set(pairs)) > 2500
    assert {gold for _, gold in pairs} == {Gold.NEUTRAL, Gold.CONTRADICTION}


def test_the_mix_has_every_kind(data_dir):
    lessons = encoder_mix(data_dir, WRITTEN, limit=8)
    assert len(Counter(lesson.kind for lesson in lessons)) == 25
    kept = {lesson.kind for lesson in lessons if lesson.gold is None}
    assert kept == {"mnli", "mismatched", "snli", "phrases"}


@pytest.mark.skipif(not Path("/usr/share/doc/dpkg/spec").is_dir(), reason="needs Debian's manuals")
def test_no_source_of_the_dev_claims_is_trained_on(data_dir):
    dev, taught = (list(read_written(WRITTEN / f"{n}.txt", data_dir)) for n in ("dev", "rules"))
    used = {rule_texts(data_dir)[group.split()[1]] for group in {each.group for each in taught}}
    assert len(used) > 150
    assert not [text for text in used for each in dev if text in each.source]
