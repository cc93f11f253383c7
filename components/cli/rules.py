"""`epr conflicts` and `epr compare`."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from .. import InputError
from ..display.console import EXIT_ROWS_FAILED, note
from ..files.rows import ReadOptions
from .options import Encoding, Pipeline

AsJson = Annotated[bool, Option("--json", help="Print one JSON line a result.")]
Page = Annotated[Path | None, Option("--html", metavar="PAGE", help="Also write a report.")]


def conflicts(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="Text, Markdown, PDF, Word or HTML documents, or tables with a rule in each row. "
            "- is standard input.",
        ),
    ],
    as_json: AsJson = False,
    html: Page = None,
    text_column: Annotated[
        str | None, Option("--text-column", metavar="NAME", help="A table's column of rules.")
    ] = None,
    id_column: Annotated[
        str | None, Option("--id-column", metavar="NAME", help="A table's column of ids.")
    ] = None,
    sheet: Annotated[
        str | None, Option("--sheet", metavar="NAME", help="The worksheet, if several hold rows.")
    ] = None,
    encoding: Encoding = "utf-8",
    *,
    pipeline: Pipeline,
) -> None:
    """Find the rules that conflict, repeat each other or overlap.

    Without --model it uses base. The exit status is 1 if there is a conflict.
    """
    from ..files.rule_file import is_table, table_rules
    from ..reading.documents.document_files import read_document
    from ..reading.input_file import shown_names
    from ..reading.provisions import MAX_RULES, Named, read_rules

    _check_files(files, html)
    options = ReadOptions(
        encoding=encoding, sheet=sheet, text_column=text_column, id_column=id_column
    )
    given = Named()
    for path, name in zip(files, shown_names(files), strict=True):
        if is_table(path) or ((text_column or id_column) and len(files) == 1):
            rules = islice(table_rules(path, options), MAX_RULES + 1)
            given += [(f"{name}: {own}" if files[1:] else own, text) for own, text in rules]
        else:
            given.append(
                (name, replace(read_document(path, encoding), id=name if files[1:] else None))
            )
    read_rules(given)  # Before the model is loaded.

    from ..tasks.conflicts import conflicts as find

    found = find(given, pipeline.for_rules())
    _report(found.to_dict(), "findings", as_json, html, found.has_conflict)


def compare(
    before: Annotated[Path, Argument(metavar="BEFORE", help="Text, Markdown, PDF, Word or HTML.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The later version.")],
    as_json: AsJson = False,
    html: Page = None,
    encoding: Encoding = "utf-8",
    *,
    pipeline: Pipeline,
) -> None:
    """Show what changed in meaning between two versions of a text.

    Without --model it uses base. The exit status is 1 if the meaning changed.
    """
    from ..reading.documents.document_files import read_document

    _check_files([before, after], html)
    old, new = (read_document(path, encoding) for path in (before, after))

    from ..tasks.compare import compare as find

    found = find(old, new, pipeline.for_rules())
    _report(found.to_dict(), "changes", as_json, html, found.changes_meaning)


def _check_files(files: list[Path], html: Path | None) -> None:
    from ..files.output import check_output
    from ..reading.input_file import STANDARD_INPUT

    if list(map(str, files)).count(STANDARD_INPUT) > 1:
        raise InputError("only one file can be standard input")
    if html is not None:
        check_output(html, *files)


def _report(
    record: Mapping[str, Any], key: str, as_json: bool, html: Path | None, fails: bool
) -> None:
    from ..display.account import unread_places
    from ..display.findings import findings_text, render_findings
    from ..files.output import replacing

    if as_json:
        for each in record[key]:
            print(json.dumps(each))
        for line in unread_places(record, "the documents"):
            note(line)
    else:
        print(findings_text(record))
    if html is not None:
        with replacing(html) as file:
            file.write(render_findings(record, page=True))
        note(f"Wrote {html}")
    if fails:
        raise Exit(EXIT_ROWS_FAILED)
