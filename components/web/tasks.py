"""What `epr annotate` asks of each pair. Phrase annotation and label review are two such tasks."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from .. import InputError
from ..files.rows import Row
from ..reading.input_file import split_name
from .store import Store, Work


class ExportFormat(StrEnum):
    """Where several have one ending, that ending stands for the first."""

    OFFSETS = "offsets"
    AUTHORS = "authors"
    CSV = "csv"
    JSONL = "jsonl"
    ORIGINAL = "original"
    DECISIONS = "decisions"


class Export(NamedTuple):
    """How the page describes an export, and the last word and the ending of its file's name."""

    description: str
    word: str
    ending: str


class Exported(NamedTuple):
    """A file's content, and what the user should know about it."""

    content: bytes
    notice: str = ""


class Task(ABC):
    """`rows` are in the order of work, and come from the file called `name`.

    The first of `formats` is the page's default. `notice` says what the task or its exports
    leave out.
    """

    page: ClassVar[str]
    # The user's other files, which nothing may be written over.
    inputs: Sequence[Path] = ()

    def __init__(
        self, rows: Sequence[Row], name: str, formats: Mapping[ExportFormat, Export], notice: str
    ) -> None:
        self.rows = rows
        self.name = name
        self.formats = formats
        self.notice = notice

    @cached_property
    def keys(self) -> dict[int, str]:
        """For each row's number, a hash of what an annotator is shown, and which copy it is."""
        keys, seen = {}, Counter[str]()
        for row in sorted(self.rows, key=lambda row: row.number):
            shown = json.dumps([row.premise, row.hypothesis, row.label])
            seen[shown] += 1
            keys[row.number] = hashlib.sha256(f"{shown}{seen[shown]}".encode()).hexdigest()[:32]
        return keys

    def shows_row(self, row: int, answer: Any) -> bool:
        return False

    def fingerprint(self) -> str:
        """Of the rows and not the bytes, so that a file saved with other line ends still opens."""
        digest = hashlib.sha256()
        for row in sorted(self.rows, key=lambda row: row.number):
            content = [row.number, row.premise, row.hypothesis, row.label, row.meta]
            digest.update(json.dumps(content, sort_keys=True).encode())
        return digest.hexdigest()

    def export_format(self, name: str | None, file_name: str = "") -> ExportFormat:
        """The format of that name, or else the one that the file's ending stands for."""
        if name is None:
            forms = [form for form in reversed(ExportFormat) if form in self.formats]
            endings = {self.formats[form].ending.lower(): form for form in forms}
            if (ending := split_name(file_name)[1].lower()) not in endings:
                raise InputError(
                    f"give the export the ending {' or '.join(sorted(endings))}, or name a --format"
                )
            return endings[ending]
        if name not in self.formats:
            raise InputError(f"this work exports as {' or '.join(self.formats)}, not as {name!r}")
        return ExportFormat(name)

    def download_name(self, form: ExportFormat, annotator: str | None) -> str:
        whose = re.sub(r'[\s<>:"/\\|?*]+', "_", annotator or "everyone")
        _, word, ending = self.formats[form]
        return f"{split_name(self.name)[0]}-{whose}-{word}{ending}"

    def dispute(self, answered: Sequence[Work]) -> str | None:
        """Who answered what on one row, if they have to agree and do not."""
        return None

    @abstractmethod
    def show(self, row: Row) -> dict[str, Any]:
        """What the page needs to present a row."""

    @abstractmethod
    def checked_answer(self, row: Row, answer: Any) -> Any:
        """The form in which the page's answer is stored. None is no answer."""

    @abstractmethod
    def export(self, form: ExportFormat, store: Store, annotator: str | None) -> Exported:
        """One annotator's work, or everyone's."""
