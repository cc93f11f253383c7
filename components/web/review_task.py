"""Label review: a queue over the result of `epr audit`."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from .. import InputError
from ..display.markup import fill
from ..display.wording import percent
from ..doc.records.explanation import Explanation
from ..files.rows import Row
from ..logic.labels import Gold
from ..reading.input_file import split_name
from .audited_file import AuditedFile
from .corrections import Corrections, Decision, describe_answers, is_disputed
from .store import Store, Work
from .tasks import Export, Exported, ExportFormat, Task


class _Answer(BaseModel):
    decision: Decision
    label: Gold | None = None


class ReviewTask(Task):
    """`records` is the audit's, most suspect first. `labels` are those that a row can have."""

    page = "review.html"

    def __init__(
        self,
        records: Sequence[Mapping[str, Any]],
        file: AuditedFile,
        labels: Sequence[Gold],
        name: str,
        notice: str = "",
    ) -> None:
        formats = {
            ExportFormat.CSV: Export("Labels and decisions as CSV", "reviewed", ".csv"),
            ExportFormat.JSONL: Export("Labels and decisions as JSON Lines", "reviewed", ".jsonl"),
        }
        if file.path and file.path.is_file():
            name = file.path.name
            formats = {
                ExportFormat.ORIGINAL: Export(
                    f"{name} with the new labels, and all else as it is",
                    "corrected",
                    split_name(name)[1],
                ),
                ExportFormat.DECISIONS: Export(
                    "The decisions, to keep beside it", "decisions", ".csv"
                ),
                **formats,
            }
        super().__init__([audited_row(record) for record in records], name, formats, notice)
        self._records = {record["row"]: record for record in records}
        if len(self._records) < len(records):
            raise InputError("the audit has a row number twice: review one audit at a time")
        self._file, self._labels = file, labels

    def show(self, row: Row) -> dict[str, Any]:
        record = self._records[row.number]
        return {
            "premise": row.premise,
            "hypothesis": row.hypothesis,
            "given": row.label,
            "others": self._other_labels(row),
            "finding": record.get("finding", ""),
            "suspicion": record["suspicion"],
            "suspicion_text": percent(record["suspicion"]),
            "view": fill("audited.html", record=record, explanation=Explanation.from_dict(record)),
        }

    def checked_answer(self, row: Row, answer: Any) -> Any:
        checked = _Answer.model_validate(answer)
        if checked.decision is not Decision.RELABEL:
            return {"decision": checked.decision.value}
        if checked.label not in (others := self._other_labels(row)):
            raise InputError(f"this row can be relabelled as {' or '.join(others)}")
        return checked.model_dump(mode="json")

    def dispute(self, answered: Sequence[Work]) -> str | None:
        return describe_answers(answered) if is_disputed(answered) else None

    def export_format(self, name: str | None, file_name: str = "") -> ExportFormat:
        if name in (ExportFormat.ORIGINAL, ExportFormat.DECISIONS) and name not in self.formats:
            raise InputError(f"--format {name} needs the audited file: name it with --original")
        return super().export_format(name, file_name)

    def export(self, form: ExportFormat, store: Store, annotator: str | None) -> Exported:
        whose = annotator and store.name(annotator)
        corrections = Corrections(self._file, store.answered(), whose, store.exported_labels())
        content = {
            ExportFormat.ORIGINAL: corrections.original,
            ExportFormat.DECISIONS: corrections.decisions,
            ExportFormat.CSV: corrections.as_csv,
            ExportFormat.JSONL: corrections.as_json_lines,
        }[form]()
        store.note_exported(corrections.relabels)
        return Exported(content, corrections.notice)

    def _other_labels(self, row: Row) -> list[Gold]:
        return [label for label in self._labels if label is not row.label]


def audited_row(record: Mapping[str, Any]) -> Row:
    try:
        explanation = Explanation.from_dict(record)
        number, given, meta = int(record["row"]), Gold(record["given"]), record.get("meta", {})
        return Row(number, explanation.premise, explanation.hypothesis, given, dict(meta))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "to review an audit, open its result as JSON Lines, as written by "
            "`epr audit FILE -o audit.jsonl`"
        ) from None
