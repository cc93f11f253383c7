"""`epr evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import InputError
from .options import AnyReading, Pipeline, TwoWay


def evaluate(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="Labelled pairs, phrase annotations or both, or labelled answers.",
        ),
    ],
    by: Annotated[
        list[str] | None,
        Option("--by", metavar="COLUMN", help="Also score each value of this column. Repeatable."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    annotated_only: Annotated[
        bool, Option("--annotated-only", help="Score only the pairs with phrase annotations.")
    ] = False,
    misjudged: Annotated[
        Path | None,
        Option(
            "--misjudged",
            "-o",
            metavar="OUT",
            help="For answers: write those judged wrongly, as .jsonl, .csv, .tsv or .html.",
        ),
    ] = None,
    two_way: TwoWay = False,
    *,
    reading: AnyReading,
    pipeline: Pipeline,
) -> None:
    """Score the pipeline against a file's labels.

    Files of phrase annotations add the five phrase F-scores and the agreement between annotators.
    A file of answers, as for `epr check`, shows what each threshold would do, and recommends one.
    """
    from ..display.console import counted, note
    from ..display.score_tables import say_answer_scores, say_scores
    from ..files.answer_file import holds_answers, open_answers
    from ..jobs import layouts, result_files
    from ..jobs.answer_scores import evaluate_answers
    from ..jobs.file_scores import run_evaluation

    if are_answers := len(files) == 1 and holds_answers(files[0], reading):
        wrong: list[layouts.Record] = []
        if misjudged:
            result_files.check_result_path(misjudged, files[0])
        with open_answers(files[0], reading, labelled=True) as answers:
            note(answers.describe())
            make_judge = pipeline.make_answer_judge
            report, errors = evaluate_answers(answers, make_judge, by or [], wrong)
        if misjudged:
            title = f"Misjudged answers in {files[0].name}"
            result_files.write_results(lambda: wrong, misjudged, title, layouts.ANSWERS)
            note(f"Wrote {counted(len(wrong), 'misjudged row')} to {misjudged}")
    elif misjudged:
        raise InputError("--misjudged is for a file of answers. For pairs, use `epr audit`.")
    else:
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
        (say_answer_scores if are_answers else say_scores)(report)
    errors.finish()
