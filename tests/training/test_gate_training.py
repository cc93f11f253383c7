from collections import Counter

import pytest

from spacy_epr.logic.labels import Gold, Label
from spacy_epr.models.heads.proof_gate import ProofGate
from spacy_epr.scoring.proof_scores import Ruling, gate_scores
from spacy_epr.training.corpora.public_corpora import LOGIC_CORPORA, read_logic_corpus
from spacy_epr.training.gate_training import FOLDS, best_temperature, ruling, train_gate, trials_of
from spacy_epr.training.generated.logic_pairs import logic_pairs


@pytest.fixture(scope="module")
def trials(nlp):
    return list(trials_of(nlp, logic_pairs(80, seed=5), 1.0))


def test_generated_labels_agree_with_the_proofs(trials):
    assert len(trials) > 60
    assert sum(t.hearing.proved in t.gold.verdicts for t in trials) >= 0.95 * len(trials)


@pytest.mark.parametrize("trusted", [True, False])
def test_the_gate_learns_whom_to_believe_saves_and_reloads(trials, tmp_path, trusted):
    disputed = [t for t in trials if t.hearing.opinion[t.hearing.proved] < 0.1]
    if not trusted:
        opinions = (max(Label, key=t.hearing.opinion.get) for t in disputed)
        disputed = [t._replace(gold=Gold(o)) for t, o in zip(disputed, opinions, strict=True)]
    train_gate(disputed, seed=0).to_disk(tmp_path / "gate")
    gate = ProofGate().from_disk(tmp_path / "gate").eval()
    assert Counter(ruling(gate, trial).decides for trial in disputed).keys() == {trusted}


def test_a_gate_that_is_too_sure_is_tempered(trials):
    gates = [train_gate(trials, seed=0)] * FOLDS
    wrong = [trial._replace(gold=Gold.CONTRADICTION) for trial in trials[:20]]
    assert best_temperature(gates, trials).max() < best_temperature(gates, trials + wrong).min()


def test_the_gate_has_the_pipelines_last_word(nlp):
    proved = nlp(("No animals bark.", "No dogs bark."))._.explanation
    assert proved.reasoner == "natlog"
    assert 0.5 < proved.scores[proved.label] < 1
    reworded = nlp(("The staff never answered any letters.", "The staff did not reply to mail."))
    assert (reworded._.explanation.reasoner, reworded._.label) == ("epr", "entailment")


def test_gate_scores_count_the_proofs_that_decide():
    rulings = [Ruling(True, 0.96, True, False), Ruling(True, 0.6, False, False)]
    scores = gate_scores([*rulings, Ruling(False, 0.1, False, True)])
    shown = ("deciding", "deciding_right", "phrases_right_there", "sure", "sure_right")
    assert [scores[name] for name in shown] == [2, 0.5, 0, 1, 1]


def test_every_row_of_the_corpora_is_read(data_dir):
    sizes = {name: len(read_logic_corpus(data_dir, name)) for name in LOGIC_CORPORA}
    assert sizes["negation"] == 3000
    assert sizes["conjnli"] >= 311
