"""The work of `epr evaluate`: from files to a report of plain data."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .. import InputError
from ..display.console import RowErrors, progress
from ..doc.records.explanation import Explanation
from ..files.columns import breakdown_column, listed
from ..files.pair_file import Row, open_pairs
from ..files.phrase_annotations import Annotations, read_phrase_annotations
from ..files.rows import ReadOptions
from ..logic.labels import Gold
from ..reading.input_file import open_input
from ..scoring.accuracy import Confusions
from ..scoring.phrase_scores import F_SCORES, agreement, phrase_scores, predicted_word_labels
from .labelled_rows import LabelledRows
from .result_files import Judge, Rows, judge_rows

REPORT_FORMAT = 1


def run_evaluation(
    files: Sequence[Path],
    options: ReadOptions,
    make_judge: Callable[[], Judge],
    *,
    by: Sequence[str],
    two_way: bool,
    annotated_only: bool,
) -> tuple[dict[str, Any], RowErrors]:
    annotation_files = [path for path in files if _holds_annotations(path, options.encoding)]
    pair_files = [path for path in files if path not in annotation_files]
    if len(pair_files) > 1:
        raise InputError(f"expected one file of pairs, got {listed(map(str, pair_files))}")
    if annotated_only and not annotation_files:
        raise InputError("--annotated-only needs a file of phrase annotations")
    if by and not pair_files:
        raise InputError("--by needs a file of labelled pairs")

    report: dict[str, Any] = {"format": REPORT_FORMAT}
    errors, rows, columns = RowErrors(), None, []
    with ExitStack() as stack:
        if pair_files:
            pairs = stack.enter_context(open_pairs(pair_files[0], options))
            columns = [breakdown_column(pairs.other_columns, name, pairs.name) for name in by]
            rows = LabelledRows(pairs, two_way=two_way)
        corpus = [_pair(row) for row in rows] if rows and annotation_files else []
        annotators = read_phrase_annotations(annotation_files, corpus, options.encoding)
        annotated = dict.fromkeys(pair for each in annotators.values() for pair in each)

        judge = make_judge()
        if rows is not None:
            chosen: Iterable[Row] = rows
            total = rows.total
            if annotated_only:
                chosen = [row for row in rows if _pair(row) in annotated]
                total = len(chosen)
            report |= _verdict_scores(judge, lambda: chosen, total, columns, errors)
            report["unlabelled"] = rows.unlabelled
    if annotators:
        report["phrases"] = _phrase_scores(judge, list(annotated), annotators, errors)
    return report | {"errors": errors.count}, errors


def _pair(row: Row) -> tuple[str, str]:
    return row.premise, row.hypothesis


def _holds_annotations(path: Path, encoding: str) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    with open_input(path, encoding) as source:
        try:
            first = json.loads(next(x for x in source.lines() if isinstance(x, str) and x.strip()))
        except (StopIteration, ValueError, RecursionError):
            return False
    is_ours = isinstance(first, dict) and "links" in first and "reasoner" not in first
    return is_ours or (isinstance(first, dict) and {"EP", "EH"} <= first.keys())


def _verdict_scores(
    judge: Judge, rows: Rows[Row], total: int, columns: Sequence[str], errors: RowErrors
) -> dict[str, Any]:
    overall = Confusions()
    groups = {column: defaultdict[str, Confusions](Confusions) for column in columns}
    for row, outcome in progress(judge_rows(judge, rows), total):
        if not isinstance(outcome, Explanation):
            errors.add(row.number, str(outcome))
        elif row.label is not None:
            overall.add(row.label, outcome.label)
            for column, by_value in groups.items():
                value = row.meta.get(column)
                by_value["" if value is None else str(value).strip()].add(row.label, outcome.label)
    if not len(overall):
        raise InputError(errors.describe() if errors.count else "there is no pair to score")
    report = overall.scores()
    if overall.gold_labels == {Gold.ENTAILMENT, Gold.NEUTRAL}:
        # MED, MoNLI and SciTail write "neutral" for every pair that is not an entailment.
        report["two_way_accuracy"] = overall.scores(two_way=True)["accuracy"]
    report["by"] = {
        column: {
            value: by_value[value].scores(two_way=report["two_way"]) for value in sorted(by_value)
        }
        for column, by_value in groups.items()
    }
    return report


def _phrase_scores(
    judge: Judge,
    pairs: Sequence[tuple[str, str]],
    annotators: Mapping[str, Annotations],
    errors: RowErrors,
) -> dict[str, Any]:
    predicted = {}
    outcomes = progress(judge(pairs), len(pairs))
    for number, (pair, outcome) in enumerate(zip(pairs, outcomes, strict=True), 1):
        if isinstance(outcome, Explanation):
            predicted[pair] = predicted_word_labels(outcome)
        else:
            errors.add(number, f"among the annotated pairs, {outcome}")
    # A score that is not applicable stays null.
    blank: dict[str, float | None] = dict.fromkeys([*F_SCORES, "AM", "GM"])
    agreed = agreement(list(annotators.values()))
    return {
        "pairs": len(predicted),
        "annotators": list(annotators),
        "scores": blank | phrase_scores(predicted, annotators.values()),
        "agreement": None if agreed is None else blank | agreed,
    }
