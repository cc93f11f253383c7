"""The work of `epr train` on a file of labelled answers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from spacy.language import Language

from .. import InputError
from ..display.console import RowErrors, counted, note, progress, say
from ..display.score_tables import say_answer_table
from ..files.answer_file import AnswerFile, AnswerRow
from ..files.output import publish, work_folder
from ..pipeline.claims.answer_checker import AnswerChecker
from ..pipeline.claims.claim_judge import ClaimJudge
from ..pipeline.claims.streams import judge_answers
from ..pipeline.encoder_settings import name_encoder_once
from ..reading.limits import check_task
from ..tasks.check import checker_of
from ..training.adaptation import split_by
from ..training.claim_adaptation import adapted_head, answer_examples
from ..training.features import keep_features
from .answer_scores import answer_scores, as_judged


def train_judge(
    nlp: Language, file: AnswerFile, output: Path, *, dev_share: float, epochs: int, seed: int
) -> RowErrors:
    usable, errors = _usable_rows(file)
    train, dev = split_by(usable, lambda row: repr(row.source), "sources", dev_share, seed)
    for rows, part in ((train, "training"), (dev, "held-out")):
        if len({row.supported for row in rows}) < 2:
            raise InputError(
                f"the {part} answers must include supported and unsupported ones: "
                "label more answers, or change --dev-share or --seed"
            )
    note(f"Training on {counted(len(train), 'answer')}, with {len(dev):,} held out.")
    checker = checker_of(nlp)
    with work_folder(output) as work:
        if nlp.has_pipe("phrase_aligner"):
            keep_features(nlp, work / "features.sqlite")
        labelled = ((check_task(*row.inputs), bool(row.supported)) for row in train)
        examples = list(answer_examples(checker, progress(labelled, len(train))))
        old = checker.claims.weigher.head
        new = adapted_head(old, examples, epochs, seed)
        before, after = _scores(checker, dev), _scores(checker_of(nlp, new), dev)
        is_worse = after["balanced_accuracy"] < before["balanced_accuracy"]
        if not nlp.has_pipe("claim_judge"):
            nlp.add_pipe("claim_judge")
        cast(ClaimJudge, nlp.get_pipe("claim_judge")).head = old if is_worse else new
        nlp.meta["claim_adaptation"] = {
            "format": 1,
            "train_answers": len(train),
            "dev_rows": sorted(row.number for row in dev),
            "before": before["balanced_accuracy"],
            "after": after["balanced_accuracy"],
            "weights_kept": "before" if is_worse else "after",
        }
        if nlp.has_pipe("phrase_aligner"):
            keep_features(nlp, None)
        publish(name_encoder_once(nlp).to_disk, output)
    say(f"Scores on the {counted(len(dev), 'held-out answer')}:")
    say_answer_table("", {"Before": before, "After": after})
    if is_worse:
        say("Training made it worse, so the saved pipeline has the head from before.")
    say(f"Wrote {output}. Use it with `epr check --model`, or as check(nlp=spacy_epr.load(...)).")
    return errors


def _usable_rows(file: AnswerFile) -> tuple[list[AnswerRow], RowErrors]:
    usable, errors, unlabelled = [], RowErrors(), 0
    for row in file:
        try:
            if row.error is not None:
                raise InputError(row.error)
            check_task(*row.inputs)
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


def _scores(checker: AnswerChecker, rows: Sequence[AnswerRow]) -> dict[str, Any]:
    records = progress(judge_answers(checker, None, (row.inputs for row in rows)), len(rows))
    judged = zip(rows, records, strict=True)
    return answer_scores([as_judged(row, each) for row, each in judged if isinstance(each, dict)])
