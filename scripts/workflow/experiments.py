"""Train and evaluate the runs of a run list, skipping those that are finished."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_epr import InputError
from spacy_epr.cli.script_runner import run_script
from spacy_epr.papers.experiments import carry_out, prepare
from spacy_epr.papers.runs import Settings, read_runs
from spacy_epr.training.device import use_device


def main(
    run_list: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    data: Annotated[Path, typer.Option(help="The corpora, as fetched")] = Settings.data,
    shards: Annotated[Path, typer.Option(help="For prepared corpora")] = Settings.shards,
    output: Annotated[Path, typer.Option(help="For models")] = Settings.output,
    metrics: Annotated[Path, typer.Option(help="For results")] = Settings.metrics,
    only: Annotated[str, typer.Option(help="Run names, with commas between, or all")] = "all",
    limit: Annotated[int, typer.Option(min=0, help="Pairs from every split; 0 for all")] = 0,
    train_limit: Annotated[int, typer.Option(min=0, help="Pairs to train on; 0 for all")] = 0,
    test_limit: Annotated[int, typer.Option(min=0, help="Pairs to score on; 0 for all")] = 0,
    epochs: Annotated[float, typer.Option(min=0, help="0 for each run's own")] = 0,
    seeds: Annotated[str, typer.Option(help="A run of n seeds takes the first n")] = "0,1,2,3,4",
    encoder: Annotated[str, typer.Option(help="A hub model or folder, for vars.encoder")] = "",
    change: Annotated[
        list[str] | None, typer.Option("--set", help="A config value, as vars.gamma=0.4")
    ] = None,
    gpu_id: Annotated[int, typer.Option(help="-1 for the CPU")] = -1,
    jobs: Annotated[int, typer.Option(min=1, help="Processes side by side")] = 1,
    note: Annotated[str, typer.Option(help="Shown with these results in the report")] = "",
    prepare_only: Annotated[bool, typer.Option(help="Stop before training")] = False,
    overwrite: Annotated[bool, typer.Option(help="Train finished runs again")] = False,
) -> None:
    """Train and evaluate the runs of a run list, skipping those that are finished."""
    use_device(gpu_id)
    settings = Settings(
        data=data,
        shards=shards,
        output=output,
        metrics=metrics,
        gpu_id=gpu_id,
        limit=limit or None,
        train_limit=train_limit or None,
        test_limit=test_limit or None,
        epochs=epochs or None,
        seeds=read_seeds(seeds),
        encoder=encoder or None,
        changes=dict(map(read_change, change or [])),
        jobs=jobs,
        overwrite=overwrite,
        note=note,
    )
    runs = read_runs(run_list, settings, [] if only == "all" else split(only))
    prepared = [prepare(run) for run in runs]
    if prepare_only:
        return
    waiting = [job for job in prepared if overwrite or not job.metrics.exists()]
    print(f"{len(waiting)} to run, {len(prepared) - len(waiting)} already finished", flush=True)
    failures = 0
    for count, (job, failure) in enumerate(carry_out(waiting, jobs), start=1):
        outcome = f"{job.name} failed: {failure}" if failure else f"wrote {job.metrics}"
        print(f"[{count}/{len(waiting)}] {outcome}", flush=True)
        failures += failure is not None
    if failures:
        print(f"{failures} of {len(waiting)} runs failed", file=sys.stderr)
        raise typer.Exit(1)


def split(text: str) -> list[str]:
    return list(dict.fromkeys(text.strip("[]").replace(",", " ").split()))


def read_change(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    if not name or not value:
        raise InputError(f"--set takes name=value, such as vars.gamma=0.4: {text!r}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def read_seeds(text: str) -> list[int]:
    seeds = split(text)
    if not seeds or not all(seed.isdecimal() for seed in seeds):
        raise InputError(
            f"--seeds takes whole numbers with commas between, such as 0,1,2: {text!r}"
        )
    return [int(seed) for seed in seeds]


if __name__ == "__main__":
    run_script(main)
