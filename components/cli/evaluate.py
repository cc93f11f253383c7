"""`epr evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .options import Pipeline, Reading, TwoWay


def evaluate(
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="A file of labelled pairs, phrase annotations, or both."),
    ],
    by: Annotated[
        list[str] | None,
        Option("--by", metavar="COLUMN", help="Also score each value of this column. Repeatable."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    annotated_only: Annotated[
        bool, Option("--annotated-only", help="Score only the pairs with phrase annotations.")
    ] = False,
    two_way: TwoWay = False,
    *,
    reading: Reading,
    pipeline: Pipeline,
) -> None:
    """Score the pipeline against a file's labels.

    Files of phrase annotations add the five phrase F-scores and the agreement between annotators.
    """
    from ..display.score_tables import say_scores
    from ..jobs.file_scores import run_evaluation

    report, errors = run_evaluation(
        files,
        reading,
        pipeline.make_judge,
        by=by or [],
        two_way=two_way,
        annotated_only=annotated_only,
    )
    if as_json:
        print(json.dumps(report))
    else:
        say_scores(report)
    errors.finish()
