"""How far the tuned path strays from the float32 one, in verdicts and in accuracy."""

from pathlib import Path
from statistics import fmean

import srsly
from tqdm import tqdm

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.training.corpora.public_corpora import Split, read_split
from spacy_epr.training.features import keep_features


def main(
    pipeline: Path, data: Path, metrics: Path, limit: int = 0, features: Path | None = None
) -> None:
    """The tuned path's verdicts are those that scripts/workflow/evaluate.py left in METRICS."""
    nlp = spacy_epr.load(pipeline, tuned=False)
    keep_features(nlp, features)
    results = {}
    for split in (Split.SNLI_TEST, Split.MNLI_MATCHED):
        name = split.name.lower()
        tuned = srsly.read_json(metrics / f"{name}.json")["verdicts"][: limit or None]
        pairs, labels = zip(*read_split(data, split, len(tuned)), strict=True)
        docs = tqdm(nlp.pipe(pairs), total=len(pairs), desc=name, unit="pair")
        plain, gold = [doc._.label[0] for doc in docs], [label[0] for label in labels]
        results[name] = {
            "pairs": len(pairs),
            "same_verdict": fmean(map(str.__eq__, tuned, plain)),
            "accuracy_tuned": fmean(map(str.__eq__, tuned, gold)),
            "accuracy_float32": fmean(map(str.__eq__, plain, gold)),
        }
        print(name, results[name], flush=True)
    write_metrics(metrics / "runtimes.json", results)


if __name__ == "__main__":
    run_script(main)
