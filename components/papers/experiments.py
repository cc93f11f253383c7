"""Carrying out a run list: prepare, train, evaluate and record whatever is not yet recorded."""

import ctypes
import gc
import json
import math
import platform
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import spacy
from joblib import Parallel, delayed

from .. import EprError
from ..files.output import replacing
from ..training.checkpoints import TrainingFolder
from ..training.device import describe_device, use_device
from ..training.resuming import train_pipeline
from .run_records import FORMAT
from .runs import Prepared, Run, Scores


@dataclass(frozen=True)
class Job:
    run: Run
    prepared: Prepared

    @property
    def name(self) -> str:
        return f"{self.run.name}-{self.run.setup(self.prepared.train_pairs)}-seed{self.run.seed}"

    @property
    def folder(self) -> Path:
        return self.run.settings.output / self.run.workflow / self.name

    @property
    def metrics(self) -> Path:
        return self.run.settings.metrics / self.run.workflow / f"{self.name}.json"


def prepare(run: Run) -> Job:
    if "measure" in run.entry:
        return Job(run, Prepared({}, 0))
    return Job(run, resolve_name(run.entry["prepare"])(run))


def carry_out(jobs: Sequence[Job], processes: int = 1) -> Iterator[tuple[Job, str | None]]:
    """Each job as it ends, with the reason if it failed. One failure does not stop the rest."""
    parallel = Parallel(processes, return_as="generator_unordered", batch_size=1)
    yield from parallel(delayed(_attempt)(job, to_file=processes > 1) for job in jobs)


def _attempt(job: Job, to_file: bool) -> tuple[Job, str | None]:
    try:
        _record(job, to_file)
    except EprError as error:
        return job, str(error)
    except Exception:
        return job, traceback.format_exc()
    finally:
        _release_memory()
    return job, None


def _release_memory() -> None:
    # A pipeline is full of cycles, and Python looks for old ones by count, not by size.
    gc.collect()
    # glibc keeps the gigabytes that fine-tuning freed, if anything above them is still in use.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _record(job: Job, to_file: bool) -> None:
    run, settings = job.run, job.run.settings
    use_device(settings.gpu_id)
    record: dict[str, Any] = {
        "format": FORMAT,
        "workflow": run.workflow,
        "run": run.name,
        "setup": run.setup(job.prepared.train_pairs),
        "seed": run.seed,
        "model": run.encoder,
        "train_pairs": job.prepared.train_pairs,
        "limit": run.test_limit,
        "changes": dict(settings.changes) if run.has_config else {},
        "hardware": describe_device(settings.gpu_id),
        "note": settings.note,
    }
    if "measure" in run.entry:
        scores: Scores = resolve_name(run.entry["measure"])(run)
    else:
        nlp = spacy.load(_train(job, to_file))
        scores = resolve_name(run.entry["evaluate"])(nlp, run)
        progress = TrainingFolder(job.folder).finished()
        assert progress is not None
        record["epochs"] = run.epochs
        record["training_seconds"] = round(progress.seconds, 1)
        record["dev_score"] = round(100 * max(score for _, score in progress.scores), 2)
    job.metrics.parent.mkdir(parents=True, exist_ok=True)
    with replacing(job.metrics) as file:
        json.dump(record | {"scores": scores}, file, indent=1)


def _train(job: Job, to_file: bool) -> Path:
    run, settings = job.run, job.run.settings
    config = run.configured(job.prepared.overrides).interpolate()
    pairs = job.prepared.train_pairs + job.prepared.added_pairs
    batches = math.ceil(pairs / config["training"]["batcher"]["size"])
    overrides = {**job.prepared.overrides, "training.max_steps": math.ceil(run.epochs * batches)}
    if "mixed_precision" in config.get("vars", {}):
        wanted = settings.changes.get("vars.mixed_precision", settings.gpu_id >= 0)
        overrides["vars.mixed_precision"] = wanted
    job.folder.mkdir(parents=True, exist_ok=True)
    log = job.folder / "training.log"
    with log.open("a", 1, encoding="utf-8") if to_file else nullcontext(sys.stdout) as stdout:
        print(f"{job.name}: {job.prepared.train_pairs:,} pairs", file=stdout)
        return train_pipeline(
            run.configured(overrides),
            job.folder,
            gpu_id=settings.gpu_id,
            overwrite=settings.overwrite,
            stdout=stdout,
        )
