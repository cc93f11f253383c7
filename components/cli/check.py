"""`epr check`."""

import json
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Exit, Option

from ..display.console import EXIT_ROWS_FAILED, note, say
from ..errors import InputError
from .options import Encoding, Pipeline


def check(
    source: Annotated[Path, Argument(metavar="SOURCE", help="Text or JSON. - is standard input.")],
    claims: Annotated[
        Path,
        Argument(metavar="CLAIMS", help="A text file: each sentence or line is one claim."),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON line a claim.")] = False,
    html: Annotated[
        Path | None,
        Option("--html", metavar="FILE", help="Also write a page with both texts side by side."),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(
            "--threshold",
            metavar="P",
            min=0,
            max=1,
            help="The probability that a claim must reach.",
        ),
    ] = None,
    encoding: Encoding = "utf-8",
    *,
    pipeline: Pipeline,
) -> None:
    """Check each claim against a long text.

    It uses --model base unless told otherwise. The exit status is 1 if any claim is not supported.
    """
    from ..evidence.limits import MAX_SOURCE_CHARACTERS, check_claims, check_source
    from ..files.input_file import STANDARD_INPUT
    from ..files.output import check_output, replacing

    if str(source) == str(claims) == STANDARD_INPUT:
        raise InputError("only one of SOURCE and CLAIMS can be standard input")
    if html is not None:
        check_output(html, source, claims)
    text = check_source(_read(source, encoding, MAX_SOURCE_CHARACTERS))
    sentences = check_claims(_read(claims, encoding, MAX_SOURCE_CHARACTERS))

    from ..display.claims import render_check, whole_answer
    from ..evidence.check import check as check_against

    results = check_against(text, sentences, threshold=threshold, nlp=pipeline.load_for_claims())
    records = [result.to_dict() for result in results]
    if as_json:
        for record in records:
            print(json.dumps(record))
    else:
        from ..display.terminal import print_check

        print_check(records)
        say(whole_answer(results.supported, results.score))
    if html is not None:
        with replacing(html) as file:
            file.write(
                render_check(text, records, summary=whole_answer(results.supported, results.score))
            )
        note(f"Wrote {html}")
    if not all(result.supported for result in results):
        raise Exit(EXIT_ROWS_FAILED)


def _read(path: Path, encoding: str, limit: int) -> str:
    """One character past the limit is enough to refuse a file."""
    from ..files.input_file import open_input

    with open_input(path, encoding) as file, file.text() as stream:
        cast(TextIOWrapper, stream).reconfigure(newline="")  # Offsets count line ends as saved.
        text = stream.read(limit + 1)
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(f"{file.name} is not plain {encoding} text: save it as text first")
    return text
