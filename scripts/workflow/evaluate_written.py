"""Score all of `check` on a file of our own model-labelled claims."""

from pathlib import Path

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.scoring.accuracy import support_scores
from spacy_epr.training.corpora.written_claims import read_written
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features


def main(
    claims: Path,
    data: Path,
    output: Path,
    pipelines: str = "small,base,default,large",
    features: Path | None = None,
    gpu_id: int = -1,
) -> None:
    use_device(gpu_id)
    texts, scores = list(read_written(claims, data)), {}
    for name in pipelines.split(","):
        nlp = spacy_epr.load(None if name == "default" else name, task="check")
        keep_features(nlp, features)
        results = [spacy_epr.check(t.source, t.answer, t.question, nlp=nlp)[0] for t in texts]
        scores[name] = support_scores(
            [text.supported for text in texts],
            [result.supported for result in results],
            [result.score for result in results],
        )
        print(name, scores[name], flush=True)
    write_metrics(output, scores)


if __name__ == "__main__":
    run_script(main)
