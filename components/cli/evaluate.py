"""`epr evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .options import (
    Encoding,
    HypothesisColumn,
    LabelColumn,
    LabelNames,
    Model,
    PremiseColumn,
    ReasonerOption,
    Sheet,
    Strict,
    Tuned,
    TwoWay,
)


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
    premise_column: PremiseColumn = None,
    hypothesis_column: HypothesisColumn = None,
    label_column: LabelColumn = None,
    labels: LabelNames = None,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    model: Model = None,
    reasoner: ReasonerOption = None,
    strict: Strict = None,
    tuned: Tuned = None,
) -> None:
    """Score the pipeline against a file's labels.

    Files of phrase annotations add the five phrase F-scores and the agreement between annotators.
    """
    from ..files.reading import ReadOptions
    from .evaluation import run_evaluation
    from .results import local_judge
    from .score_tables import say_scores

    report, errors = run_evaluation(
        files,
        ReadOptions(premise_column, hypothesis_column, label_column, labels, encoding, sheet),
        lambda: local_judge(model, reasoner, strict, tuned),
        by=by or [],
        two_way=two_way,
        annotated_only=annotated_only,
    )
    if as_json:
        print(json.dumps(report))
    else:
        say_scores(report)
    errors.finish()
