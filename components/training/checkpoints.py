"""A training folder: checkpoints while it is unfinished, `model-best` and `model-last` after.

Everything is written under a temporary name and then renamed, so a kill at any moment leaves
either the old state or the new.
"""

import json
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from thinc.api import Model, Optimizer, get_current_ops, torch2xp, xp2torch

from ..doc.storage import check_format
from ..files.output import drafted, replacing

FORMAT = 1
_MOMENTS = ("mom1", "mom2", "averages")


@dataclass
class Progress:
    """A training run's state.

    `fingerprint` identifies the config and data. `scores` has (step, dev score) pairs.
    """

    fingerprint: str
    step: int = 0
    seconds: float = 0.0
    scores: list[tuple[int, float]] = field(default_factory=list)

    @property
    def best_step(self) -> int:
        # Of equal scores the later wins, as in `spacy train`.
        return max(reversed(self.scores), key=lambda scored: scored[1])[0]


class TrainingFolder:
    def __init__(self, path: Path) -> None:
        self.best = path / "model-best"
        self.last = path / "model-last"
        self._finished = path / "training.json"
        self._work = path / "checkpoints"
        self._progress = self._work / "progress.json"
        self._optimizer = "optimizer.pt"

    def has_model(self) -> bool:
        return self.best.exists() or self.last.exists()

    def finished(self) -> Progress | None:
        return _read(self._finished) if self.best.exists() else None

    def unfinished(self) -> Progress | None:
        return _read(self._progress)

    def discard_checkpoints(self) -> None:
        self._progress.unlink(missing_ok=True)
        shutil.rmtree(self._work, ignore_errors=True)

    def save(self, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
        folder = self._checkpoint(progress.step)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        nlp.to_disk(folder)
        torch.save(_optimizer_state(nlp, optimizer), folder / self._optimizer)
        _write(self._progress, progress)
        kept = {folder, self._checkpoint(progress.best_step)}
        for old in set(self._work.glob("step-*")) - kept:
            shutil.rmtree(old)

    def restore(self, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
        folder = self._checkpoint(progress.step)
        nlp.from_disk(folder)
        state = torch.load(folder / self._optimizer, map_location="cpu", weights_only=True)
        owners = {place: owner for place, owner, _ in _parameter_owners(nlp)}
        for (place, name), saved in state.items():
            key = (owners[place], name)
            optimizer.nr_update[key] = saved.pop("updates")
            for moment, values in saved.items():
                getattr(optimizer, moment)[key] = get_current_ops().asarray(torch2xp(values))

    def publish(self, progress: Progress) -> None:
        """Replace any older models with the last and best checkpoints, and clean up."""
        for step, target in ((progress.step, self.last), (progress.best_step, self.best)):
            with drafted(target, exclusive=True) as draft:
                ignore = shutil.ignore_patterns(self._optimizer)
                shutil.copytree(self._checkpoint(step), draft, ignore=ignore)
                self._finished.unlink(missing_ok=True)
        _write(self._finished, progress)
        self.discard_checkpoints()

    def _checkpoint(self, step: int) -> Path:
        return self._work / f"step-{step}"


def _read(path: Path) -> Progress | None:
    if not path.exists():
        return None
    record = json.loads(path.read_text(encoding="utf-8"))
    check_format(record.pop("format", None), FORMAT, path)
    return Progress(**record | {"scores": [tuple(scored) for scored in record["scores"]]})


def _write(path: Path, progress: Progress) -> None:
    with replacing(path) as file:
        json.dump({"format": FORMAT, **asdict(progress)}, file)


def _parameter_owners(nlp: Language) -> Iterator[tuple[str, int, set[str]]]:
    """Each layer's and shim's place in the pipeline, its id and its parameters' names.

    Thinc's optimiser knows parameters by their owner's id, which differs between processes.
    """
    for component, pipe in nlp.components:
        model = getattr(pipe, "model", None)
        if not isinstance(model, Model):
            continue
        for index, layer in enumerate(model.walk()):
            yield f"{component}/{index}", layer.id, set(layer.param_names)
            for number, shim in enumerate(layer.shims):
                named = shim._model.named_parameters() if shim._model is not None else ()
                yield f"{component}/{index}/{number}", shim.id, {name for name, _ in named}


def _optimizer_state(nlp: Language, optimizer: Optimizer) -> dict[tuple[str, str], Any]:
    state = {}
    for place, owner, names in _parameter_owners(nlp):
        for name in names:
            key = (owner, name)
            if key in optimizer.nr_update:
                tables = {moment: getattr(optimizer, moment) or {} for moment in _MOMENTS}
                state[place, name] = {"updates": optimizer.nr_update[key]} | {
                    moment: xp2torch(table[key]) for moment, table in tables.items() if key in table
                }
    return state
