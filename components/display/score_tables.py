"""An evaluation's report, as tables for the terminal."""

from collections.abc import Mapping
from typing import Any

from .console import counted, say, say_table

Report = Mapping[str, Any]


def percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def interval(scores: Report) -> str:
    return " to ".join(map(percent, scores["interval"]))


def say_scores(report: Report) -> None:
    if "accuracy" in report:
        _say_verdict_scores(report)
    if "accuracy" in report and "phrases" in report:
        say()
    if "phrases" in report:
        _say_phrase_scores(report["phrases"])


def say_answer_scores(report: Report) -> None:
    supported, total = report["supported"], report["count"]
    say(f"{counted(total, 'answer')}: {supported:,} labelled supported, {total - supported:,} not.")
    if report["unlabelled"]:
        say(f"Left out: {counted(report['unlabelled'], 'unlabelled row')}.")
    if report["unchecked"]:
        say(f"Nothing to check, and so passed: {counted(report['unchecked'], 'answer')}.")
    say(f"Area under the ROC curve: {percent(report['auc'])}")
    say()
    levels = {str(scores["threshold"]): scores for scores in report["thresholds"]}
    say_answer_table("Threshold", {"Default": report, **levels})
    if best := report["recommended"]:
        say()
        say(
            f"Recommended: --threshold {best['threshold']}, with a balanced accuracy of "
            f"{percent(best['balanced_accuracy'])} on these answers. Expect less on new ones."
        )
    for column, groups in report["by"].items():
        say()
        named = {f"{value or '(blank)'} ({x['count']:,})": x for value, x in groups.items()}
        say_answer_table(column, named)


def say_answer_table(heading: str, rows: Mapping[str, Report]) -> None:
    measures = ("balanced_accuracy", "true_passed", "false_caught")
    say_table(
        [heading, "Balanced accuracy", "Supported ones passed", "Unsupported ones caught"],
        ([name, *(percent(scores[key]) for key in measures)] for name, scores in rows.items()),
    )


def _say_verdict_scores(report: Report) -> None:
    say(
        f"{'Two-way accuracy' if report['two_way'] else 'Accuracy'} {percent(report['accuracy'])}% "
        f"(95% interval {interval(report)}) on {counted(report['pairs'], 'pair')}."
    )
    if report["unlabelled"]:
        say(f"Left out: {counted(report['unlabelled'], 'unlabelled row')}.")
    if "two_way_accuracy" in report:
        say(
            "No label is contradiction. If neutral means any pair that is not an entailment, "
            f"accuracy is {percent(report['two_way_accuracy'])}% (--two-way)."
        )
    say()
    measures = ("precision", "recall", "f1")
    say_table(
        ["Label", "Precision", "Recall", "F1", "Pairs"],
        (
            [label, *(percent(scores[name]) for name in measures), f"{scores['pairs']:,}"]
            for label, scores in report["labels"].items()
        ),
    )
    say()
    say_table(
        ["Confusion: given \\ predicted", *report["confusion"]],
        ([label, *map("{:,}".format, row.values())] for label, row in report["confusion"].items()),
    )
    for column, groups in report["by"].items():
        say()
        say_table(
            [column, "Pairs", "Accuracy", "95% interval", *(f"F1 {x}" for x in report["labels"])],
            (
                [
                    value or "(blank)",
                    f"{scores['pairs']:,}",
                    percent(scores["accuracy"]),
                    interval(scores),
                    *(percent(label["f1"]) for label in scores["labels"].values()),
                ]
                for value, scores in groups.items()
            ),
        )


def _say_phrase_scores(phrases: Report) -> None:
    annotators = counted(len(phrases["annotators"]), "annotator")
    say(f"Phrase F-scores on {counted(phrases['pairs'], 'pair')}, against {annotators}.")
    say()
    rows = {"Pipeline": phrases["scores"], "Agreement between annotators": phrases["agreement"]}
    say_table(
        ["", *phrases["scores"]],
        ([name, *map(percent, scores.values())] for name, scores in rows.items() if scores),
    )
    say()
    say("E, C, N: entailment, contradiction, neutral. UP, UH: unaligned in premise, hypothesis.")
    say("AM, GM: their arithmetic and geometric means.")
    if any(None in scores.values() for scores in rows.values() if scores):
        say("-: not applicable, since neither side used the label. The means leave it out.")
