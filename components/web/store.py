"""Annotators' work in SQLite. A change is on disk before its request is answered."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from .. import EprError, InputError
from ..stored.first_annotation_database import match_rows, migrate

SCHEMA_VERSION = 2
OLDEST_SQLITE = (3, 37)  # The first with STRICT tables.
_APPLICATION_ID = int.from_bytes(b"EPRa")
_LOCK_WAIT_SECONDS = 30

_INPUT = "CREATE TABLE input (name TEXT NOT NULL, fingerprint TEXT NOT NULL) STRICT"
_SCHEMA = (
    """CREATE TABLE work (
        annotator TEXT NOT NULL,
        pair TEXT NOT NULL,
        answer TEXT,
        revision INTEGER NOT NULL DEFAULT 0,
        bookmarked INTEGER NOT NULL DEFAULT 0,
        suggestions_used INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (annotator, pair)
    ) STRICT""",
    "CREATE TABLE exported (pair TEXT, label TEXT, PRIMARY KEY (pair, label)) STRICT",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_SELECT = "SELECT annotator, pair, answer, revision, bookmarked, suggestions_used FROM work"


class StaleError(EprError):
    """The answer was changed after the page that is now saving had read it."""


@dataclass(frozen=True, slots=True)
class Work:
    """One annotator's work on one row. `answer` is JSON data, or None while there is none."""

    annotator: str
    row: int
    answer: Any = None
    revision: int = 0
    bookmarked: bool = False
    suggestions_used: bool = False


class Rows(Protocol):
    """What the work is on. `keys` has a key for each row's number, made from the row's content."""

    @property
    def keys(self) -> Mapping[int, str]: ...

    def fingerprint(self) -> str: ...

    def shows_row(self, row: int, answer: Any) -> bool:
        """Whether the answer itself shows that it was given on this row."""


class Store:
    """Each call has its own connection, so threads and processes can share a database.

    Work follows its pair when rows are added, removed or reordered. Work on a pair that is gone
    stays in the database, and is there again if the pair returns.

    Names that differ only in case are one annotator's.
    """

    def __init__(self, path: Path, input_name: str, rows: Rows) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise EprError(
                f"annotations need SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this "
                f"Python has {sqlite3.sqlite_version}. Update the system's SQLite, or use a Python "
                "that brings its own, such as conda's or uv's."
            )
        self.path, self._keys, fingerprint = path, rows.keys, rows.fingerprint()
        self._numbers = {key: number for number, key in self._keys.items()}
        with self._transaction() as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in (_INPUT, *_SCHEMA):
                    database.execute(statement)
                database.execute("INSERT INTO input VALUES (?, ?)", (input_name, fingerprint))
            self._bring_up_to_date(database)
            name, first = database.execute("SELECT name, fingerprint FROM input").fetchone()

            def key_of(row: int, answer: Any) -> str | None:
                is_sure = first == fingerprint or rows.shows_row(row, answer)
                return self._keys.get(row) if is_sure else None

            match_rows(database, key_of)
            query = "SELECT pair FROM work WHERE answer IS NOT NULL"
            is_here = [pair in self._numbers for (pair,) in database.execute(query)]
            if is_here and not any(is_here):
                raise InputError(
                    f"{path} holds work on a different input file: {input_name} has none of the "
                    f"pairs that were answered in {name}. Open that file as it was, or name "
                    "another --database."
                )
        self.set_aside = is_here.count(False)

    def get(self, annotator: str, row: int) -> Work:
        found = self._select(
            "WHERE annotator = ? AND pair = ?", self.name(annotator), self._keys[row]
        )
        return found[0] if found else Work(annotator, row)

    def work(self, annotator: str | None = None) -> list[Work]:
        """One annotator's work, or everyone's."""
        if annotator is None:
            return self._select("")
        return self._select("WHERE annotator = ?", self.name(annotator))

    def answered(self, annotator: str | None = None) -> list[Work]:
        return [work for work in self.work(annotator) if work.answer is not None]

    def answered_on(self, row: int) -> list[Work]:
        return self._select("WHERE pair = ? AND answer IS NOT NULL", self._keys[row])

    def annotators(self) -> list[str]:
        with self._transaction("DEFERRED") as database:
            return _names(database)

    def name(self, annotator: str) -> str:
        """The annotator's name as it was spelled when their first work was saved."""
        return _stored_name(annotator, self.annotators())

    def save(self, annotator: str, row: int, answer: Any, revision: int) -> Work:
        """Replace the answer, provided that `revision` is still the stored one."""
        text = None if answer is None else json.dumps(answer)
        return self._update(annotator, row, "answer = ?, revision = revision + 1", text, revision)

    def bookmark(self, annotator: str, row: int, bookmarked: bool) -> Work:
        return self._update(annotator, row, "bookmarked = ?", bookmarked)

    def note_suggestions(self, annotator: str, row: int) -> Work:
        """Permanent, since what an annotator has seen cannot be undone."""
        return self._update(annotator, row, "suggestions_used = ?", True)

    def exported_labels(self) -> set[tuple[int, str]]:
        """The labels that exports have written, each after its row's number."""
        with self._transaction("DEFERRED") as database:
            found = database.execute("SELECT pair, label FROM exported")
            return {(self._numbers[pair], label) for pair, label in found if pair in self._numbers}

    def note_exported(self, labels: Mapping[int, str]) -> None:
        with self._transaction() as database:
            rows = [(self._keys[row], label) for row, label in labels.items()]
            database.executemany("INSERT OR IGNORE INTO exported VALUES (?, ?)", rows)

    def _update(
        self, annotator: str, row: int, change: str, value: object, revision: int | None = None
    ) -> Work:
        with self._transaction() as database:
            key = (_stored_name(annotator, _names(database)), self._keys[row])
            database.execute("INSERT OR IGNORE INTO work (annotator, pair) VALUES (?, ?)", key)
            updated = database.execute(
                f"UPDATE work SET {change} "
                "WHERE annotator = ? AND pair = ? AND revision = coalesce(?, revision)",
                (value, *key, revision),
            )
            if not updated.rowcount:
                raise StaleError("this pair was changed under the same name in another window")
            query = f"{_SELECT} WHERE annotator = ? AND pair = ?"
            name, _, *rest = database.execute(query, key).fetchone()
            return _work(name, row, *rest)

    def _select(self, clauses: str, *values: object) -> list[Work]:
        with self._transaction("DEFERRED") as database:
            found = database.execute(f"{_SELECT} {clauses}", values).fetchall()
        work = (
            _work(name, self._numbers[pair], *rest)
            for name, pair, *rest in found
            if pair in self._numbers
        )
        return sorted(work, key=lambda each: (each.annotator, each.row))

    def _bring_up_to_date(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise InputError(f"{self.path} is not a database of annotations")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == 1:
            migrate(database, _SCHEMA)
        elif version != SCHEMA_VERSION:
            raise InputError(
                f"{self.path} has schema version {version}, and this release of spacy-epr "
                f"reads version {SCHEMA_VERSION}: upgrade spacy-epr"
            )

    @contextmanager
    def _transaction(self, kind: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(self.path, _LOCK_WAIT_SECONDS, isolation_level=None)
            with closing(connection), connection:
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute(f"BEGIN {kind}")
                yield connection
        except sqlite3.Error as error:
            raise EprError(f"cannot use the database {self.path}: {error}") from None


def _names(database: sqlite3.Connection) -> list[str]:
    names = database.execute("SELECT DISTINCT annotator FROM work ORDER BY annotator")
    return [name for (name,) in names]


def _stored_name(typed: str, names: list[str]) -> str:
    # The first release kept such names apart, and the work under each must still open.
    if typed in names:
        return typed
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def _work(
    annotator: str, row: int, answer: str | None, revision: int, bookmarked: int, suggested: int
) -> Work:
    parsed = None if answer is None else json.loads(answer)
    return Work(annotator, row, parsed, revision, bool(bookmarked), bool(suggested))
