"""`spacy train`, on spaCy's own loop, but it resumes and it keeps a finished model."""

import hashlib
import json
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_before_to_disk_callback,
    create_evaluation_callback,
    create_train_batches,
    train_while_improving,
    update_meta,
)
from spacy.util import registry, resolve_dot_names
from thinc.api import Config, fix_random_seed, warmup_linear

from .. import InputError
from ..files.output import sole_writer
from .checkpoints import Progress, TrainingFolder
from .corpora.shards import remember_msgpack_extensions
from .device import use_device


class FinishedModelError(InputError):
    """Training would replace a finished model, and that was not asked for."""


def train_pipeline(
    config: Config,
    output: Path,
    *,
    gpu_id: int = -1,
    overwrite: bool = False,
    data_id: str = "",
    stdout: IO[str] | None = None,
) -> Path:
    """Train an uninterpolated config and return `output / "model-best"`.

    Every evaluation is a checkpoint, and a later call with the same config and `data_id` (any
    string that changes when the data does) goes on from it, or returns at once if training is
    finished. A finished model is replaced only with `overwrite`, and only once the new one is.
    """
    stdout = stdout or sys.stdout
    use_device(gpu_id)
    remember_msgpack_extensions()
    output.mkdir(parents=True, exist_ok=True)
    folder = TrainingFolder(output)
    fingerprint = _fingerprint(config, data_id)
    with sole_writer(output, output / ".lock"):
        progress = folder.unfinished()
        if progress is None or progress.fingerprint != fingerprint:
            progress = Progress(fingerprint)
        # A checkpoint beside a model shows that replacing the model was asked for earlier.
        if folder.has_model() and not overwrite and not progress.step:
            finished = folder.finished()
            if finished is None or finished.fingerprint != fingerprint:
                raise FinishedModelError(
                    f"{output} holds a finished model, trained with other settings or data. "
                    "Choose another folder, or pass --overwrite to replace it."
                )
            print(f"Already trained: {folder.best}", file=stdout)
            return folder.best
        if progress.step:
            print(f"Continuing from the checkpoint at step {progress.step}", file=stdout)
        else:
            folder.discard_checkpoints()
        _Trainer(init_nlp(config, use_gpu=gpu_id), folder, progress).run(stdout)
        folder.publish(progress)
    return folder.best


def _fingerprint(config: Config, data_id: str) -> str:
    settings = json.dumps([config.interpolate(), data_id], sort_keys=True, default=str)
    return hashlib.sha256(settings.encode()).hexdigest()


class _Trainer:
    def __init__(self, nlp: Language, folder: TrainingFolder, progress: Progress) -> None:
        self.nlp, self.folder, self.progress = nlp, folder, progress
        config = nlp.config.interpolate()
        self.settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
        self.optimizer = self.settings["optimizer"]
        self.frozen = self.settings["frozen_components"]
        names = [self.settings["train_corpus"], self.settings["dev_corpus"]]
        self.corpus, dev_corpus = resolve_dot_names(config, names)
        self.evaluate = create_evaluation_callback(nlp, dev_corpus, self.settings["score_weights"])
        self.losses: dict[str, float] = {}
        self.words = 0
        if progress.step:
            folder.restore(nlp, self.optimizer, progress)
        self.start = time.monotonic() - progress.seconds

    def run(self, stdout: IO[str]) -> None:
        with self.nlp.select_pipes(disable=self.frozen):
            log, close_log = self.settings["logger"](self.nlp, stdout, sys.stderr)
        try:
            done, epoch = 0, 0
            for done, epoch in self._updates():
                is_due = done % self.settings["eval_frequency"] == 0
                log(self._checkpoint(done, epoch) if is_due else None)
            if done > self.progress.step:
                log(self._checkpoint(done, epoch))
        finally:
            close_log()

    def _updates(self) -> Iterator[tuple[int, int]]:
        """Update on each batch not yet seen, yielding the count of steps done and the epoch."""
        settings, first = self.settings, self.progress.step
        dropout, before_update = settings["dropout"], settings["before_update"]
        if not isinstance(dropout, float):
            dropout = islice(dropout, first, None)
        # spaCy counts from 0 and would evaluate after its first step, so we count and evaluate
        # ourselves.
        steps = train_while_improving(
            self.nlp,
            self.optimizer,
            self._unseen_batches(),
            lambda: (0.0, {}),
            dropout=dropout,
            eval_frequency=sys.maxsize,
            accumulate_gradient=settings["accumulate_gradient"],
            patience=0,
            max_steps=0,
            exclude=self.frozen,
            annotating_components=settings["annotating_components"],
            before_update=before_update
            and (lambda nlp, at: before_update(nlp, at | {"step": first + at["step"]})),
        )
        for _, info, _ in steps:
            self.losses, self.words = info["losses"], info["words"]
            yield first + info["step"] + 1, info["epoch"]

    def _unseen_batches(self) -> Iterator[tuple[int, list[Example]]]:
        settings = self.settings
        self._reseed(0)
        batches = create_train_batches(
            self.nlp, self._one_epoch, settings["batcher"], settings["max_epochs"]
        )
        for step, batch in enumerate(islice(batches, settings["max_steps"] or None)):
            if self._out_of_patience():
                return
            if step >= self.progress.step:
                yield batch
            else:
                self.optimizer.step_schedules()
            if (step + 1) % settings["eval_frequency"] == 0:
                self._reseed(step + 1)

    def _one_epoch(self, nlp: Language) -> Iterator[Example]:
        """One pass over the corpus. Raises if it is empty, as spaCy would wait for ever."""
        examples = iter(self.corpus(nlp))
        first = next(examples, None)
        if first is None:
            raise InputError("there are no pairs to train on")
        yield first
        yield from examples

    def _reseed(self, step: int) -> None:
        """Reseed at each checkpoint, so that a resumed run equals an unbroken one."""
        if self.settings["seed"] is not None:
            fix_random_seed(self.settings["seed"] * 1_000_003 + step)

    def _out_of_patience(self) -> bool:
        if not (self.settings["patience"] and self.progress.scores):
            return False
        first_best, _ = max(self.progress.scores, key=lambda scored: scored[1])
        return bool(self.progress.step - first_best >= self.settings["patience"])

    def _checkpoint(self, step: int, epoch: int) -> dict[str, Any]:
        """Evaluate and save. Returns what spaCy's loggers expect."""
        progress = self.progress
        with self.nlp.use_params(self.optimizer.averages):
            score, other_scores = self.evaluate()
            progress.step, progress.seconds = step, time.monotonic() - self.start
            progress.scores.append((step, float(score)))
            info = {
                "epoch": epoch,
                "step": step,
                "score": score,
                "other_scores": other_scores,
                "losses": dict(self.losses),
                "checkpoints": [(score, step) for step, score in progress.scores],
                "seconds": int(progress.seconds),
                "words": self.words,
            }
            with self.nlp.select_pipes(disable=self.frozen):
                update_meta(self.settings, self.nlp, info)
            to_save = create_before_to_disk_callback(self.settings["before_to_disk"])(self.nlp)
            self.folder.save(to_save, self.optimizer, progress)
        self.losses.clear()
        return info


@registry.schedules("spacy_epr.warmup_share.v1")
def warmup_share(rate: float, share: float, total_steps: int) -> Iterable[float]:
    """Rise to `rate` over a share of the steps, then fall linearly to zero."""
    return warmup_linear(rate, int(share * total_steps), total_steps)
