"""`epr check`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from .. import InputError
from ..display.console import EXIT_ROWS_FAILED, counted, note, say
from ..files.rows import ReadOptions
from .options import AnswerReading, Cluster, ClusterOptions, Pipeline, PipelineOptions, Resume

_Share = partial(Option, min=0, max=1)


def check(
    files: Annotated[
        list[Path],
        Argument(
            metavar="SOURCE... ANSWER | FILE",
            help="Text, Markdown, JSON, PDF, Word or HTML sources or a log of messages, and an "
            "answer. - is standard input. Or one file of answers with their sources, in any "
            "format that predict reads.",
        ),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="OUT", help="For FILE: .jsonl, .csv, .tsv or .html."),
    ] = None,
    question: Annotated[
        str | None, Option("--question", metavar="TEXT", help="What ANSWER answers.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON line a claim.")] = False,
    html: Annotated[
        Path | None,
        Option("--html", metavar="PAGE", help="Also write a page with both texts side by side."),
    ] = None,
    threshold: Annotated[
        float | None,
        _Share("--threshold", metavar="P", help="The score that every claim must reach."),
    ] = None,
    fail_under: Annotated[
        float | None,
        _Share("--fail-under", metavar="SHARE", help="For FILE: the share that must pass, not 1."),
    ] = None,
    resume: Resume = False,
    *,
    cluster: Cluster,
    reading: AnswerReading,
    pipeline: Pipeline,
) -> None:
    """Check an answer against its sources, or a whole file of answers.

    Without --model it uses base, and large for the claims that base is unsure of. The exit status
    is 1 if any claim of ANSWER, or any answer in FILE, is not supported.
    """
    if len(files) > 1:
        if output or resume or fail_under is not None or cluster != ClusterOptions():
            raise InputError("-o, --resume, --ray and --fail-under are for one FILE of answers")
        passed = _check_answer(files, question, as_json, html, threshold, reading, pipeline)
    elif output is None:
        raise InputError("give SOURCE and ANSWER, or a FILE of answers and -o OUT")
    elif question or as_json or html:
        raise InputError("--question, --json and --html are for SOURCE and ANSWER, not with -o")
    else:
        share = _check_file(files[0], output, threshold, resume, cluster, reading, pipeline)
        passed = share >= (1 if fail_under is None else fail_under)
    if not passed:
        raise Exit(EXIT_ROWS_FAILED)


def _check_answer(
    files: list[Path],
    question: str | None,
    as_json: bool,
    html: Path | None,
    threshold: float | None,
    reading: ReadOptions,
    pipeline: PipelineOptions,
) -> bool:
    from ..files.output import check_output, replacing
    from ..reading.documents.document_files import read_document
    from ..reading.input_file import STANDARD_INPUT, shown_names
    from ..reading.limits import check_task

    if list(map(str, files)).count(STANDARD_INPUT) > 1:
        raise InputError("only one of SOURCE and ANSWER can be standard input")
    if html is not None:
        check_output(html, *files)
    *sources, answer = (read_document(path, reading.encoding) for path in files)
    ids = shown_names(files[:-1])
    source = dict(zip(ids, sources, strict=True)) if len(sources) > 1 else sources[0]
    check_task(source, answer.text, question)  # Before the model is loaded.

    from ..display.html import render
    from ..display.terminal import print_check
    from ..tasks.check import check as check_against

    report = check_against(source, answer.text, question, threshold, pipeline.load("check"))
    if as_json:
        for result in report:
            print(json.dumps(result.to_dict()))
    else:
        print_check(report.to_dict())
    if html is not None:
        with replacing(html) as file:
            file.write(render(report, page=True, jupyter=False))
        note(f"Wrote {html}")
    return report.supported


def _check_file(
    file: Path,
    output: Path,
    threshold: float | None,
    resume: bool,
    cluster: ClusterOptions,
    reading: ReadOptions,
    pipeline: PipelineOptions,
) -> float:
    """The share of rows that pass, leaving out those with nothing to check."""
    from ..display.account import NOT_SUPPORTED, SUPPORTED, UNCHECKED, outcome_of
    from ..files.answer_file import open_answers
    from ..files.journal import open_journal
    from ..jobs import layouts, result_files
    from ..pipeline.claims.answer_language import BATCH_ANSWERS

    result_files.check_result_path(output, file)
    make_judge = partial(PipelineOptions.make_answer_judge, threshold=threshold)
    settings = pipeline.run_settings("check", str(threshold))
    with (
        open_answers(file, reading, labelled=False) as answers,
        open_journal(output, file, settings) as journal,
    ):
        note(answers.describe())
        total = result_files.count_rows(answers, answers.name)
        judge = cluster.judge_maker(make_judge, pipeline, BATCH_ANSWERS)
        result_files.fill_journal(journal, lambda: answers, total, judge, resume=resume)
        verdicts, errors = result_files.tally(journal, outcome_of)
        title = f"Answers in {file.name}"
        result_files.write_results(lambda: journal, output, title, layouts.ANSWERS)
    passed, unchecked = verdicts[SUPPORTED], verdicts[UNCHECKED]
    counts = f"{passed:,} supported, {verdicts[NOT_SUPPORTED]:,} not supported"
    counts += f", {unchecked:,} with nothing to check" * bool(unchecked)
    say(f"Checked {verdicts.total():,} of {counted(total, 'row')}: {counts}.")
    say(f"Wrote {output}")
    if errors.count:
        note(errors.describe())
    return passed / (total - unchecked) if total > unchecked else 1.0
