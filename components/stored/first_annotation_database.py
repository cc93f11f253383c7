"""Version 1 of the annotation database knew a pair only by its row's number."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

_NUMBERED = "row "


def migrate(database: sqlite3.Connection, tables: tuple[str, ...]) -> None:
    """Upgrade a version 1 database. `tables` are the statements that create the current tables.

    Saved work stays keyed by row number until `match_rows` runs.
    """
    database.execute("ALTER TABLE work RENAME TO first_work")
    for statement in tables:
        database.execute(statement)
    database.execute(
        "INSERT INTO work SELECT annotator, ? || row, answer, revision, bookmarked, "
        "suggestions_used FROM first_work",
        (_NUMBERED,),
    )
    database.execute("DROP TABLE first_work")


def match_rows(database: sqlite3.Connection, key_of: Callable[[int, Any], str | None]) -> None:
    """Re-key migrated work from row numbers to pairs.

    `key_of` takes a row's number and its answer, and gives its pair's key if that is sure.
    """
    query = "SELECT annotator, pair, answer FROM work WHERE pair GLOB ?"
    for annotator, numbered, text in database.execute(query, (f"{_NUMBERED}*",)).fetchall():
        answer = text and json.loads(text)
        if key := key_of(int(numbered.removeprefix(_NUMBERED)), answer):
            database.execute(
                "UPDATE OR IGNORE work SET pair = ? WHERE annotator = ? AND pair = ?",
                (key, annotator, numbered),
            )
            # Version 1 did not record exports, so any relabel may be in the user's file.
            if isinstance(answer, dict) and "label" in answer:
                database.execute(
                    "INSERT OR IGNORE INTO exported VALUES (?, ?)", (key, answer["label"])
                )
