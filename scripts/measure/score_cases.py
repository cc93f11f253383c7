"""Score `check` and `--strict` on the model-labelled cases in corpus/cases/."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from spacy.language import Language

import spacy_epr
from spacy_epr.pipeline.judging import judge
from spacy_epr.tasks.check import check

CASES = Path(__file__).parents[2] / "corpus" / "cases"


class Outcome(NamedTuple):
    kind: str
    gold: str
    label: str
    text: str


def outcomes(nlp: Language, row: dict[str, Any]) -> Iterator[Outcome]:
    """A row is a source with its claims, or one pair."""
    if "claims" in row:
        results = check(row["source"], [case["claim"] for case in row["claims"]], nlp=nlp)
        for case, result in zip(row["claims"], results, strict=True):
            yield Outcome(case["kind"], case["label"], result.label, result.claim)
    else:
        pair = row["sentence1"], row["sentence2"]
        (judged,) = judge(nlp, [pair])
        if isinstance(judged, spacy_epr.InputError):
            raise judged
        yield Outcome(row["kind"], row["gold_label"], judged.label, " / ".join(pair))


def main(
    files: Annotated[list[Path] | None, typer.Argument(help="By default, all of ours.")] = None,
    model: Annotated[Path | None, typer.Option(help="A trained pipeline.")] = None,
    errors: Annotated[bool, typer.Option(help="List kinds and wrong cases.")] = False,
) -> None:
    """These are regression cases, which the rules and settings have seen: no score is held out."""
    nlp = spacy_epr.load(model or "base", strict=True)
    for path in files or sorted(CASES.glob("*.jsonl")):
        rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        scored = [outcome for row in rows for outcome in outcomes(nlp, row)]
        wrong = [outcome for outcome in scored if outcome.label != outcome.gold]
        right = len(scored) - len(wrong)
        false_support = sum(outcome.label == "entailment" for outcome in wrong)
        print(
            f"{path.name}: {right} of {len(scored)} right ({right / len(scored):.1%}), "
            f"{false_support} falsely supported"
        )
        if errors:
            totals = Counter(outcome.kind for outcome in scored)
            for kind, count in Counter(outcome.kind for outcome in wrong).most_common():
                print(f"  {kind}: {count} of {totals[kind]} wrong")
                for outcome in (outcome for outcome in wrong if outcome.kind == kind):
                    print(f"    {outcome.label}, not {outcome.gold}: {outcome.text}")


if __name__ == "__main__":
    typer.run(main)
