"""What `epr annotate` asks of each pair. Phrase annotation and label review are two such tasks."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, TextIO

from ..errors import InputError
from ..files.rows import Row
from .store import Work


class ExportFormat(StrEnum):
    OFFSETS = "offsets"
    AUTHORS = "authors"
    CSV = "csv"
    JSONL = "jsonl"


class Task(ABC):
    """`rows` are in the order of work. `notice` says what the task or its export leaves out."""

    page: ClassVar[str]
    # Each export's name on the page and its file's ending.
    formats: ClassVar[Mapping[ExportFormat, tuple[str, str]]]

    def __init__(self, rows: Sequence[Row], notice: str = "") -> None:
        self.rows = rows
        self.notice = notice

    def fingerprint(self) -> str:
        """Of the rows and not the bytes, so that a file saved with other line ends still opens."""
        digest = hashlib.sha256()
        for row in sorted(self.rows, key=lambda row: row.number):
            content = [row.number, row.premise, row.hypothesis, row.label, row.meta]
            digest.update(json.dumps(content, sort_keys=True).encode())
        return digest.hexdigest()

    def export_format(self, name: str | None, suffix: str = "") -> ExportFormat:
        """The format of that name, or else the first whose files have that ending."""
        if name is None:
            endings = {
                f".{ending}": form for form, (_, ending) in reversed([*self.formats.items()])
            }
            if suffix.lower() not in endings:
                raise InputError(
                    f"give the export the ending {' or '.join(sorted(endings))}, or name a --format"
                )
            return endings[suffix.lower()]
        if name not in self.formats:
            raise InputError(f"this work exports as {' or '.join(self.formats)}, not as {name!r}")
        return ExportFormat(name)

    def export(self, form: ExportFormat, work: Sequence[Work], out: TextIO) -> None:
        self._write(form, [item for item in work if item.answer is not None], out)

    @abstractmethod
    def show(self, row: Row) -> dict[str, Any]:
        """What the page needs to present a row."""

    @abstractmethod
    def checked_answer(self, row: Row, answer: Any) -> Any:
        """The form in which the page's answer is stored. None is no answer."""

    @abstractmethod
    def _write(self, form: ExportFormat, answered: Sequence[Work], out: TextIO) -> None: ...
