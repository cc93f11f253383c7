"""Score all of `check` on held-out dialogues, and on claims that a paragraph lacks an answer."""

import random
from pathlib import Path

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.scoring.accuracy import support_scores
from spacy_epr.training.corpora.dialogue_corpus import read_sgd
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features
from spacy_epr.training.generated.absences import absence_claims

# Of each kind. A true one and its false twin stand side by side.
TWINS = 75


def main(
    data: Path,
    written: Path,
    output: Path,
    pipeline: str | None = None,
    features: Path | None = None,
    limit: int = 0,
    gpu_id: int = -1,
) -> None:
    use_device(gpu_id)
    nlp, scores = spacy_epr.load(pipeline, task="check"), {}
    keep_features(nlp, features)
    every = [*read_sgd(data, dev=True), *absence_claims(data, written, {}, dev=True)]
    for corpus in sorted({text.corpus for text in every}):
        own = [text for text in every if text.corpus == corpus]
        twins = list(zip(own[::2], own[1::2], strict=False))
        drawn = random.Random(0).sample(twins, min(len(twins), limit or TWINS))
        texts = [text for twin in drawn for text in twin]
        reports = [spacy_epr.check(t.source, t.answer, t.question, nlp=nlp) for t in texts]
        scores[corpus] = support_scores(
            [text.supported for text in texts],
            [report.supported for report in reports],
            [report.score for report in reports],
        )
        print(corpus, scores[corpus], flush=True)
    write_metrics(output, scores)


if __name__ == "__main__":
    run_script(main)
