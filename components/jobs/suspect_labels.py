"""The work of `epr audit`: rows judged twice, and ranked by how suspect their labels are."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any

import numpy as np
from spacy.language import Language

from .. import InputError
from ..display.console import RowErrors, counted, say
from ..display.text import printable
from ..display.wording import percent
from ..doc.records import Scores
from ..doc.records.explanation import Explanation
from ..files.journal import Journal
from ..logic.labels import LABELS, Gold, Label
from ..models.encoders.cross_encoder import CrossEncoder
from ..models.turns import TURN
from ..pipeline.batching import batches
from ..pipeline.encoder_settings import cross_encoder_of
from ..pipeline.judging import judge
from ..scoring.suspicion import AuditedPair, Finding, assess, text_key
from .labelled_rows import LabelledRows
from .layouts import Record


@dataclass(frozen=True, kw_only=True)
class TwoOpinions(Explanation):
    """Adds the cross-encoder's own verdict, which ranks labels better than an induced one.

    In a pipeline without a cross-encoder, `encoder_scores` repeats `scores`.
    """

    encoder_scores: Scores

    def to_dict(self) -> dict[str, Any]:
        scores = {label.value: score for label, score in self.encoder_scores.items()}
        return super().to_dict() | {"encoder_scores": scores}


def judge_with_encoder(
    nlp: Language, pairs: Iterable[object]
) -> Iterator[TwoOpinions | InputError]:
    encoder = cross_encoder_of(nlp)
    for outcomes in batches(judge(nlp, pairs), nlp.batch_size):
        judged = [outcome for outcome in outcomes if isinstance(outcome, Explanation)]
        opinions = iter(_encoder_scores(encoder, judged))
        for outcome in outcomes:
            if isinstance(outcome, InputError):
                yield outcome
            else:
                parts = {f.name: getattr(outcome, f.name) for f in fields(Explanation) if f.init}
                yield TwoOpinions(**parts, encoder_scores=next(opinions)).with_reason(
                    outcome.reason
                )


def _encoder_scores(encoder: CrossEncoder | None, judged: list[Explanation]) -> list[Scores]:
    if encoder is None:
        return [explanation.scores for explanation in judged]
    with TURN:
        log_probs = encoder.classify([(each.premise, each.hypothesis) for each in judged])
    return [dict(zip(LABELS, row, strict=True)) for row in np.exp(log_probs).tolist()]


_SHOWN = 3


class Audit:
    """Ranks judged rows by suspicion. Records stay in the journal, with only scores in memory."""

    def __init__(self, rows: LabelledRows, journal: Journal, reading: Record) -> None:
        self._rows, self._journal, self._reading = rows, journal, reading
        self.errors = RowErrors()
        self._cases: list[AuditedPair] = []
        self._row_numbers: list[int] = []
        self._judged: list[int] = []
        self._failed: list[int] = []
        for position, (row, record) in enumerate(zip(rows, journal, strict=True)):
            if "error" in record or row.label is None:
                self.errors.add(row.number, record["error"])
                self._failed.append(position)
                continue
            ours, encoders = (
                [record[field][label] for label in LABELS] for field in ("scores", "encoder_scores")
            )
            key = text_key(row.premise, row.hypothesis)
            self._cases.append(AuditedPair(key, row.label, ours, encoders, rows.votes(row)))
            self._row_numbers.append(row.number)
            self._judged.append(position)
        self._assessments = assess(self._cases)
        self._order = sorted(
            range(len(self._cases)), key=lambda index: -self._assessments[index].suspicion
        )

    def records(self) -> Iterator[Record]:
        for index in self._order:
            record = self._journal[self._judged[index]]
            case, assessment = self._cases[index], self._assessments[index]
            yield record | {
                "given": case.given,
                "suspicion": assessment.suspicion,
                "finding": assessment.finding,
                "against": links_against(Explanation.from_dict(record), case.given),
                "votes": case.votes,
                "conflicts": [self._row_numbers[other] for other in assessment.conflicts],
                "reading": self._reading,
            }
        yield from map(self._journal.__getitem__, self._failed)

    def say_summary(self) -> None:
        findings = Counter(assessment.finding for assessment in self._assessments)
        counts = ", ".join(f"{findings[each]:,} {each.replace('_', ' ')}" for each in Finding)
        say(f"Audited {counted(len(self._cases), 'label')}{self._rows.left_out}: {counts}.")
        if conflicts := sum(bool(assessment.conflicts) for assessment in self._assessments):
            say(f"{conflicts:,} rows repeat a pair with a conflicting label.")
        wrong = (x for x in self.records() if x.get("finding") is Finding.LIKELY_WRONG)
        for record in islice(wrong, min(_SHOWN, findings[Finding.LIKELY_WRONG])):
            suspicion = percent(record["suspicion"])
            say(f"\nRow {record['row']}, given {record['given']} (suspicion {suspicion})")
            lines = record["premise"], record["hypothesis"], Explanation.from_dict(record).reason
            for line in lines:
                say(f"  {printable(line)}")
        if findings[Finding.LIKELY_WRONG]:
            say()


def links_against(explanation: Explanation, given: Gold) -> list[int]:
    """The links that carry a verdict other than the given one, strongest first."""
    if explanation.label in given.verdicts:
        return []
    links = explanation.links
    against = [index for index, link in enumerate(links) if link.decisive]
    if explanation.label is Label.ENTAILMENT:
        # Put first the links where the hypothesis is least like a copy.
        return sorted(against, key=lambda index: links[index].scores[Label.ENTAILMENT])
    against.sort(key=lambda index: -links[index].scores[explanation.label])
    # What the hypothesis leaves out is the weakest argument.
    return sorted(against, key=lambda index: links[index].hypothesis is None)
