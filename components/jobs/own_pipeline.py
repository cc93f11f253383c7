"""The work of `epr train`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from spacy.language import Language

from .. import InputError
from ..display.console import RowErrors, counted, note, progress, say, say_table
from ..display.score_tables import interval, percent
from ..doc.records.explanation import Explanation
from ..files.output import publish, work_folder
from ..files.rows import Row
from ..pipeline.encoder_settings import name_encoder_once
from ..pipeline.judging import judge
from ..pipeline.language import TupleEnglish
from ..scoring.accuracy import Confusions
from ..training.adaptation import adapt, add_head, lacks_head, split_by_premise, trained_component
from .labelled_rows import LabelledRows


def run_training(
    nlp: Language, rows: LabelledRows, output: Path, *, dev_share: float, epochs: int, seed: int
) -> RowErrors:
    trained_component(nlp)
    usable, errors = _usable_rows(cast(TupleEnglish, nlp), rows)
    if not usable:
        raise InputError(errors.describe())
    train, dev = split_by_premise(usable, dev_share, seed)
    note(f"Training on {counted(len(train), 'pair')}, with {len(dev):,} held out{rows.left_out}.")
    with work_folder(output) as work:
        before, is_new = _scores(nlp, dev), lacks_head(nlp)
        if is_new:
            add_head(nlp, seed)
        component = trained_component(nlp)
        weights = component.to_bytes(exclude=["vocab"])
        adapt(nlp, train, dev, work, epochs=epochs, seed=seed, log=sys.stderr)
        after = _scores(nlp, dev)
        is_worse = after["accuracy"] < before["accuracy"]
        is_undone = is_worse and not is_new
        if is_undone:
            component.from_bytes(weights, exclude=["vocab"])
        nlp.meta["performance"] = {"nli_accuracy": (before if is_undone else after)["accuracy"]}
        nlp.meta["adaptation"] = {
            "format": 1,
            "train_pairs": len(train),
            "dev_rows": sorted(row.number for row in dev),
            "before": before["accuracy"],
            "after": after["accuracy"],
            "weights_kept": "before" if is_undone else "after",
        }
        publish(name_encoder_once(nlp).to_disk, output)
    say(f"Scores on the {counted(len(dev), 'held-out pair')}:")
    say_table(
        ["", "Accuracy", "95% interval", *(f"F1 {label}" for label in before["labels"])],
        (
            [name, percent(scores["accuracy"]), interval(scores)]
            + [percent(label["f1"]) for label in scores["labels"].values()]
            for name, scores in (("Before", before), ("After", after))
        ),
    )
    if is_undone:
        say("Training made it worse, so the saved pipeline has the weights from before.")
    elif is_worse:
        say("The new head scores under the encoder alone, which --encoder gives with no training.")
    say(f"Wrote {output}. Use it with --model or spacy.load().")
    return errors


def _usable_rows(nlp: TupleEnglish, rows: LabelledRows) -> tuple[list[Row], RowErrors]:
    usable, errors = [], RowErrors()
    for row in rows:
        try:
            if row.error is not None:
                raise InputError(row.error)
            with nlp.memory_zone():  # The user's words are not to be saved in the vocabulary.
                nlp.accept((row.premise, row.hypothesis))
        except InputError as error:
            errors.add(row.number, str(error))
        else:
            usable.append(replace(row, meta={}))
    return usable, errors


def _scores(nlp: Language, rows: Sequence[Row]) -> dict[str, Any]:
    confusions = Confusions()
    outcomes = judge(nlp, ((row.premise, row.hypothesis) for row in rows))
    for row, outcome in zip(rows, progress(outcomes, len(rows)), strict=True):
        if isinstance(outcome, Explanation) and row.label is not None:
            confusions.add(row.label, outcome.label)
    return confusions.scores()
