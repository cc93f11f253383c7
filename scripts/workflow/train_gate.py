"""Train the proof gate on a pipeline's proofs, and score it on proofs that it has not seen."""

from itertools import chain
from pathlib import Path

import srsly

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.proof_corpora import read_med
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.scoring.proof_scores import gate_scores
from spacy_epr.training.corpora.public_corpora import (
    LOGIC_CORPORA,
    LabelledPair,
    Split,
    read_logic_corpus,
    read_split,
)
from spacy_epr.training.corpora.relation_corpus import is_close
from spacy_epr.training.features import keep_features
from spacy_epr.training.gate_training import FOLDS, best_temperature, ruling, train_gate, trials_of
from spacy_epr.training.generated.logic_pairs import logic_pairs

GENERATED_PAIRS, TRAINING_ROWS = 3000, 50_000
# The encoders have seen MNLI's training pairs, so their opinion of those is too good.
WEIGHTS = {"generated": 0.3, "mnli_mismatched": 2.0}
SCORED = (*LOGIC_CORPORA, "mnli_mismatched")


def main(
    pipeline: Path, data: Path, output: Path, features: Path, limit: int = 0, seed: int = 0
) -> None:
    """The scores are by cross-validation, and go beside OUTPUT as JSON."""
    nlp = spacy_epr.load(pipeline)
    keep_features(nlp, features)
    trials = {
        name: list(trials_of(nlp, pairs[: limit or None], WEIGHTS.get(name, 1.0)))
        for name, pairs in labelled_sets(data, seed).items()
    }
    every = list(chain(*trials.values()))
    gates = [train_gate([t for t in every if t.fold != fold], seed) for fold in range(FOLDS)]
    final = train_gate(every, seed)
    temperature = best_temperature(gates, [trial for name in SCORED for trial in trials[name]])
    for gate in (*gates, final):
        gate.temperature = temperature
    rulings = {name: [ruling(gates[t.fold], t) for t in trials[name]] for name in SCORED}
    rulings["all"] = list(chain(*rulings.values()))
    rulings["med_paper"] = [ruling(gates[t.fold], t) for t in trials["med_paper"]]
    scores = {name: gate_scores(each) for name, each in rulings.items()}
    final.to_disk(output)
    write_metrics(output.with_suffix(".json"), scores)
    print(srsly.json_dumps(scores, indent=1))


def labelled_sets(data: Path, seed: int) -> dict[str, list[LabelledPair]]:
    sets = {name: read_logic_corpus(data, name) for name in LOGIC_CORPORA}
    sets["mnli_mismatched"] = list(read_split(data, Split.MNLI_MISMATCHED))
    # The rest of MED is a test set.
    med = (item for item in read_med(data) if "paper" in item.groups)
    sets["med_paper"] = [LabelledPair((item.premise, item.hypothesis), item.gold) for item in med]
    for split in (Split.MNLI_TRAIN, Split.SNLI_DEV):  # Few others have a proof.
        rows = read_split(data, split, TRAINING_ROWS)
        sets[split.name.lower()] = [row for row in rows if is_close(row.pair)]
    return sets | {"generated": list(logic_pairs(GENERATED_PAIRS, seed))}


if __name__ == "__main__":
    run_script(main)
