"""The work of `epr train` on a file of labelled answers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language

from .. import InputError
from ..display.console import RowErrors, counted, note, progress, say
from ..display.score_tables import say_answer_table
from ..files.answer_file import AnswerFile, AnswerRow
from ..files.output import publish, work_folder
from ..pipeline.claims.answer_language import for_answers
from ..pipeline.claims.cases import judge_of, retrieved_cases
from ..pipeline.encoder_settings import name_encoder_once
from ..tasks.check import judge_answers
from ..training.adaptation import split_by
from ..training.claim_adaptation import adapted_head, answer_examples
from ..training.features import keep_features
from .answer_scores import answer_scores, as_judged


def train_judge(
    nlp: Language, file: AnswerFile, output: Path, *, dev_share: float, epochs: int, seed: int
) -> RowErrors:
    checker = for_answers(nlp)
    usable, errors = _usable_rows(checker, file)
    train, dev = split_by(usable, lambda row: repr(row.source), "sources", dev_share, seed)
    for rows, part in ((train, "training"), (dev, "held-out")):
        if len({row.supported for row in rows}) < 2:
            raise InputError(
                f"the {part} answers must include supported and unsupported ones: "
                "label more answers, or change --dev-share or --seed"
            )
    note(f"Training on {counted(len(train), 'answer')}, with {len(dev):,} held out.")
    judge = judge_of(checker)
    with work_folder(output) as work:
        keep_features(checker, work / "features.sqlite")
        labelled = ((row.inputs, bool(row.supported)) for row in train)
        examples = list(answer_examples(checker, progress(labelled, len(train))))
        old, before = judge.head, _scores(checker, dev)
        judge.own_head = adapted_head(old, examples, epochs, seed)
        after = _scores(checker, dev)
        keep_features(checker, None)
        if is_worse := after["balanced_accuracy"] < before["balanced_accuracy"]:
            judge.own_head = old
        # A pipeline for pairs keeps the head in a disabled judge, and so serves both tasks.
        if nlp is not checker and "claim_judge" not in nlp.component_names:
            nlp.add_pipe("claim_judge")
            nlp.disable_pipe("claim_judge")
        judge_of(nlp).own_head = judge.own_head
        nlp.meta["claim_adaptation"] = {
            "format": 1,
            "train_answers": len(train),
            "dev_rows": sorted(row.number for row in dev),
            "before": before["balanced_accuracy"],
            "after": after["balanced_accuracy"],
            "weights_kept": "before" if is_worse else "after",
        }
        publish(name_encoder_once(nlp).to_disk, output)
    say(f"Scores on the {counted(len(dev), 'held-out answer')}:")
    say_answer_table("", {"Before": before, "After": after})
    if is_worse:
        say("Training made it worse, so the saved pipeline has the head from before.")
    say(f"Wrote {output}. Use it with `epr check --model`, or spacy_epr.load(..., task='check').")
    return errors


def _usable_rows(checker: Language, file: AnswerFile) -> tuple[list[AnswerRow], RowErrors]:
    usable, errors, unlabelled = [], RowErrors(), 0
    for row in file:
        try:
            if row.error is not None:
                raise InputError(row.error)
            retrieved_cases(checker, row.inputs)
        except InputError as error:
            errors.add(row.number, str(error))
            continue
        unlabelled += row.supported is None
        usable += [replace(row, meta={})] * (row.supported is not None)
    if not usable:
        raise InputError(errors.describe() if errors.count else f"{file.name} has no labelled row")
    if unlabelled:
        note(f"Left out: {counted(unlabelled, 'unlabelled row')}.")
    return usable, errors


def _scores(checker: Language, rows: Sequence[AnswerRow]) -> dict[str, Any]:
    records = progress(judge_answers(checker, None, (row.inputs for row in rows)), len(rows))
    judged = zip(rows, records, strict=True)
    return answer_scores([as_judged(row, each) for row, each in judged if isinstance(each, dict)])
