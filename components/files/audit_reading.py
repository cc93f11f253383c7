"""The options that an audit read its file with. Its records keep them, so a review needs none."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from ..doc.storage import check_format
from .pair_file import PairFile
from .rows import ReadOptions

READING_FORMAT = 1
_OPTIONS = ("premise_column", "hypothesis_column", "label_column", "labels", "encoding", "sheet")


@dataclass(frozen=True, slots=True)
class AuditReading:
    """The file that an audit read, and how. `file` is None where it is unknown, or was a pipe."""

    file: Path | None
    options: ReadOptions
    two_way: bool = False

    @classmethod
    def of(cls, file: Path, pairs: PairFile, options: ReadOptions, *, two_way: bool) -> Self:
        """Record the options, with what the reader found by itself, as in Parquet's metadata."""
        numbers = [f"{x}={gold or '-'}" for x, gold in pairs.label_names.items() if x.isdigit()]
        labels = options.labels or ",".join(numbers) or None
        found = replace(options, label_column=pairs.label_column, labels=labels)
        return cls(file if file.is_file() else None, found, two_way)

    def to_dict(self, audit: Path) -> dict[str, Any]:
        """The form to store. The path is relative to the audit, so both can move together."""
        file = self.file and self.file.parent.resolve() / self.file.name
        with suppress(ValueError):  # On Windows, they may be on different drives.
            file = file and Path(os.path.relpath(file, audit.resolve().parent))
        own = {"format": READING_FORMAT, "file": file and file.as_posix(), "two_way": self.two_way}
        return own | _given(self.options)

    @classmethod
    def from_dict(cls, recorded: Any, audit: Path, options: ReadOptions) -> Self:
        """Restore a reading, with given `options` overriding it. First-release audits have none."""
        if not isinstance(recorded, Mapping):
            return cls(None, options)
        check_format(recorded.get("format"), READING_FORMAT, audit)
        texts: dict[str, Any] = {key: x for key, x in recorded.items() if isinstance(x, str)}
        stored = {name: texts[name] for name in _OPTIONS if name in texts}
        file = audit.resolve().parent / texts["file"] if "file" in texts else None
        return cls(file, ReadOptions(**stored | _given(options)), recorded.get("two_way") is True)


def _given(options: ReadOptions) -> dict[str, Any]:
    values = {name: getattr(options, name) for name in _OPTIONS}
    return {name: x for name, x in values.items() if x != getattr(ReadOptions(), name)}
