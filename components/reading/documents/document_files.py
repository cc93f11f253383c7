"""A source file as a passage. Its ending tells its format."""

import json
import logging
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from ... import InputError, TooLongError
from ..input_file import InputFile, open_input
from ..passages import Passage
from ..sources.json_values import is_json

MAX_SOURCE_CHARACTERS = 1_000_000

_EXTRACTED = {".pdf": "PDF", ".docx": "Word file", ".html": "HTML file", ".htm": "HTML file"}
_SIGNATURES = {
    b"%PDF-": "a PDF. Give it as a file whose name ends in .pdf.",
    b"{\\rtf": "RTF. Save it as .docx or as text.",
    b"\xd0\xcf\x11\xe0": "an old Office file, such as .doc, or one with a password. "
    "Save it as .docx or PDF, without a password.",
    b"PK\x03\x04": "a zip archive, such as .pptx or .xlsx. "
    "Save it as PDF or as text. A Word file's name must end in .docx.",
}
_OWN_SIGNATURE = {".pdf": b"%PDF-", ".docx": b"PK\x03\x04"}
_SILENCE = logging.NullHandler()


def read_document(path: Path, encoding: str = "utf-8") -> Passage:
    """PDF, Word and HTML become Markdown. Any other file's text is kept as it was saved."""
    with open_input(path, encoding) as file:
        _check_signature(file)
        passage = _extracted(file) if file.suffix in _EXTRACTED else Passage(_saved_text(file))
    if len(passage.text) > MAX_SOURCE_CHARACTERS:
        raise _too_long(file)
    if file.suffix == ".json" and not is_json(passage.text):
        raise InputError(f"{file.name} is not a JSON object or array: {_json_fault(passage.text)}")
    return passage


def _check_signature(file: InputFile) -> None:
    with file.binary() as stream:
        opening = stream.read(8)
    for signature, what in _SIGNATURES.items():
        if opening.startswith(signature) and signature != _OWN_SIGNATURE.get(file.suffix):
            expected = f"a readable {_EXTRACTED[file.suffix]}" if file.suffix in _EXTRACTED else ""
            raise InputError(f"{file.name} is not {expected or 'plain text'}: it is {what}")


def _saved_text(file: InputFile) -> str:
    with file.text() as stream:
        cast(TextIOWrapper, stream).reconfigure(newline="")  # Offsets count line ends as saved.
        text = stream.read(MAX_SOURCE_CHARACTERS + 1)
    if "\0" in text:
        raise InputError(f"{file.name} is not plain {file.encoding} text: save it as text first")
    return text


def _extracted(file: InputFile) -> Passage:
    try:
        from .markup_documents import PastLimitError, read_html, read_word
        from .pdf import read_pdf
    except ImportError as error:
        raise InputError(
            f"reading {file.name} needs the documents extra: pip install 'spacy-epr[documents]'"
        ) from error
    for library in ("bs4", "pdfminer", "pdfplumber", "pypdfium2"):
        logging.getLogger(library).addHandler(_SILENCE)
    read = {".pdf": read_pdf, ".docx": read_word}.get(file.suffix, read_html)
    try:
        passage = read(file, MAX_SOURCE_CHARACTERS)
    except (InputError, Warning):
        raise
    except PastLimitError:
        raise _too_long(file) from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply to read. Save it as text.") from None
    except Exception as error:  # The parsers let every kind through from a broken file.
        kind = _EXTRACTED[file.suffix]
        raise InputError(f"{file.name} is damaged, or is not a real {kind}: {error}") from error
    if not any(map(str.isalnum, passage.text)):
        raise InputError(f"{file.name} has no text. Pictures are not read, nor scripts run.")
    return passage


def _json_fault(text: str) -> str:
    try:
        json.loads(text.removeprefix("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        return f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        return "it is nested too deeply, or has too long a number"
    return "it is a single value"


def _too_long(file: InputFile) -> TooLongError:
    return TooLongError(
        f"{file.name} is too long: the limit is {MAX_SOURCE_CHARACTERS:,} characters. "
        "Check it in parts."
    )
