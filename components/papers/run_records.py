"""The results of runs: kept one line a run, and grouped over seeds."""

import json
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import InputError
from ..files.output import replacing

FORMAT = 1
Record = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """The records of one run and setup that differ only in their seed."""

    records: tuple[Record, ...]

    def __getitem__(self, key: str) -> Any:
        return self.records[0].get(key)

    @property
    def size(self) -> tuple[float, ...]:
        """Training pairs, epochs and test pairs."""
        return self["train_pairs"], self["epochs"] or 0, self["limit"] or math.inf

    @property
    def conditions(self) -> tuple[Any, ...]:
        """The model, sizes and overrides. Two runs are compared only if these are equal."""
        return self["model"], *self.size, json.dumps(self["changes"], sort_keys=True)

    @property
    def dev_score(self) -> float:
        return statistics.fmean(record.get("dev_score", 0) for record in self.records)

    def values(self, score: str) -> list[Any]:
        """A score, named as `test_set.score`, from each seed that has it."""
        test_set, _, name = score.partition(".")
        found = (record["scores"].get(test_set, {}).get(name) for record in self.records)
        return [value for value in found if value is not None]

    def mean(self, score: str) -> float | None:
        values = self.values(score)
        return statistics.fmean(values) if values else None

    def deviation(self, score: str) -> float | None:
        values = self.values(score)
        return statistics.stdev(values) if len(values) > 1 else None

    def interval(self, score: str) -> tuple[float, float] | None:
        """The bootstrap interval, its ends averaged over the seeds."""
        intervals = self.values(f"{score}_interval")
        if not intervals:
            return None
        lows, highs = zip(*intervals, strict=True)
        return statistics.fmean(lows), statistics.fmean(highs)


def merge_records(kept: Path, metrics: Path) -> list[Record]:
    """Add the records in the folder `metrics` to the file `kept`, and return them all."""
    lines = kept.read_text(encoding="utf-8").splitlines() if kept.exists() else []
    found = [_parse(line, kept) for line in lines if line.strip()]
    found += [_parse(p.read_text(encoding="utf-8"), p) for p in metrics.glob("*-seed*.json")]
    latest = {(record["run"], record["setup"], record["seed"]): record for record in found}
    records = [latest[key] for key in sorted(latest)]
    if records:
        kept.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
        with replacing(kept) as file:
            file.write(text)
    return records


def _parse(text: str, path: Path) -> Record:
    try:
        record: Record = json.loads(text)
    except ValueError as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f"{path} is not a run's result in format {FORMAT}")
    return record


def group_results(records: Iterable[Record]) -> dict[str, list[Result]]:
    """Each run's results, the largest first, then the best on dev."""
    groups: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        groups[record["run"], record["setup"]].append(record)
    by_run: dict[str, list[Result]] = defaultdict(list)
    for (run, _), group in groups.items():
        by_run[run].append(Result(tuple(group)))
    for results in by_run.values():
        results.sort(key=lambda result: ([-n for n in result.size], -result.dev_score))
    return by_run
