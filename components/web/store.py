"""Annotators' work in SQLite. A change is on disk before its request is answered."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import EprError, InputError

SCHEMA_VERSION = 1
OLDEST_SQLITE = (3, 37)  # The first with STRICT tables.
_APPLICATION_ID = int.from_bytes(b"EPRa")
_LOCK_WAIT_SECONDS = 30

_SCHEMA = (
    "CREATE TABLE input (name TEXT NOT NULL, fingerprint TEXT NOT NULL) STRICT",
    """CREATE TABLE work (
        annotator TEXT NOT NULL,
        row INTEGER NOT NULL,
        answer TEXT,
        revision INTEGER NOT NULL DEFAULT 0,
        bookmarked INTEGER NOT NULL DEFAULT 0,
        suggestions_used INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (annotator, row)
    ) STRICT""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_SELECT = "SELECT annotator, row, answer, revision, bookmarked, suggestions_used FROM work"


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


class Store:
    """Each call has its own connection, so threads and processes can share a database.

    Names that differ only in case are one annotator's.
    """

    def __init__(self, path: Path, input_name: str, fingerprint: str) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise EprError(
                f"annotations need SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this "
                f"Python has {sqlite3.sqlite_version}. Update the system's SQLite, or use a Python "
                "that brings its own, such as conda's or uv's."
            )
        self.path = path
        with self._transaction() as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO input VALUES (?, ?)", (input_name, fingerprint))
            self._check(database, input_name, fingerprint)

    def get(self, annotator: str, row: int) -> Work:
        found = self._select("WHERE annotator = ? AND row = ?", self.name(annotator), row)
        return found[0] if found else Work(annotator, row)

    def work(self, annotator: str | None = None) -> list[Work]:
        """One annotator's, or everyone's."""
        if annotator is None:
            return self._select("ORDER BY annotator, row")
        return self._select("WHERE annotator = ? ORDER BY row", self.name(annotator))

    def answered(self, annotator: str | None = None) -> list[Work]:
        return [work for work in self.work(annotator) if work.answer is not None]

    def answered_on(self, row: int) -> list[Work]:
        return self._select("WHERE row = ? AND answer IS NOT NULL ORDER BY annotator", row)

    def annotators(self) -> list[str]:
        with self._transaction("DEFERRED") as database:
            return _names(database)

    def name(self, annotator: str) -> str:
        """As it was written when its first work was saved."""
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

    def _update(
        self, annotator: str, row: int, change: str, value: object, revision: int | None = None
    ) -> Work:
        with self._transaction() as database:
            key = (_stored_name(annotator, _names(database)), row)
            database.execute("INSERT OR IGNORE INTO work (annotator, row) VALUES (?, ?)", key)
            updated = database.execute(
                f"UPDATE work SET {change} "
                "WHERE annotator = ? AND row = ? AND revision = coalesce(?, revision)",
                (value, *key, revision),
            )
            if not updated.rowcount:
                raise StaleError("this pair was changed under the same name in another window")
            query = f"{_SELECT} WHERE annotator = ? AND row = ?"
            return _work(*database.execute(query, key).fetchone())

    def _select(self, clauses: str, *values: object) -> list[Work]:
        with self._transaction("DEFERRED") as database:
            return [_work(*row) for row in database.execute(f"{_SELECT} {clauses}", values)]

    def _check(self, database: sqlite3.Connection, input_name: str, fingerprint: str) -> None:
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise InputError(f"{self.path} is not a database of annotations")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version != SCHEMA_VERSION:
            raise InputError(
                f"{self.path} has schema version {version}, and this release of spacy-epr "
                f"reads version {SCHEMA_VERSION}: upgrade spacy-epr"
            )
        name, stored = database.execute("SELECT name, fingerprint FROM input").fetchone()
        if stored != fingerprint:
            raise InputError(
                f"{self.path} holds work on a different input file: the rows of {input_name} are "
                f"not those that {name} had. Open that file, or name another --database."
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
