"""Reads a source file as a passage, choosing the format by the file's suffix."""

import json
import logging
import threading
from collections.abc import Callable, Hashable
from functools import partial
from hashlib import sha256
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from cachetools import LRUCache

from ... import InputError, TooLongError
from ..input_file import InputFile, open_input
from ..passages import Passage
from ..sources.json_values import is_json
from .extracted import PastLimitError

MAX_SOURCE_CHARACTERS = 1_000_000
MAX_FILE_BYTES, MAX_HTML_BYTES = 500_000_000, 50_000_000

_EXTRACTED = {".pdf": "PDF", ".docx": "Word file"}
_EXTRACTED |= dict.fromkeys((".html", ".htm", ".xhtml"), "HTML file")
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
# Converted documents, cached by content, since a changed file may keep its time and size.
_RECENT: LRUCache[Hashable, Passage] = LRUCache(
    8 * MAX_SOURCE_CHARACTERS, lambda passage: len(passage.text)
)
_RECENT_LOCK = threading.Lock()


def read_document(path: Path, encoding: str = "utf-8") -> Passage:
    """Read a file as a passage. PDF, Word and HTML become Markdown; other text stays as saved."""
    with open_input(path, encoding) as file:
        return passage_in(file)


def passage_in(file: InputFile) -> Passage:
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
    most = MAX_FILE_BYTES if file.suffix in _OWN_SIGNATURE else MAX_HTML_BYTES
    with file.binary() as stream:
        data = stream.read(most + 1) if file.path.stat().st_size <= most else None
    if data is None or len(data) > most:
        raise TooLongError(f"{file.name} is too large: the limit is {most:,} bytes. Split it.")
    try:
        key, convert = _converter(file, data)
    except ImportError as error:
        raise InputError(
            f"reading {file.name} needs the documents extra: pip install 'spacy-epr[documents]'"
        ) from error
    with _RECENT_LOCK:
        passage = _RECENT.get(key)
    if passage is None:
        passage = _converted(file, convert)
        with _RECENT_LOCK:
            _RECENT[key] = passage
    return passage


def _converter(file: InputFile, data: bytes) -> tuple[Hashable, Callable[[int], Passage]]:
    """A cache key for the file's conversion, and the converter, which takes a character limit."""
    for library in ("bs4", "pypdfium2"):
        logging.getLogger(library).addHandler(_SILENCE)
    key = file.suffix, sha256(data).digest()
    if file.suffix == ".pdf":
        from .pdf import read_pdf

        return key, partial(read_pdf, data, file.name)
    if file.suffix == ".docx":
        from .word import read_word

        return key, partial(read_word, data, file.name)
    from .html import html_page, read_html

    page = html_page(data, file)
    return (key, file.encoding, sha256(repr(page.linked).encode()).digest()), partial(
        read_html, page
    )


def _converted(file: InputFile, convert: Callable[[int], Passage]) -> Passage:
    try:
        passage = convert(MAX_SOURCE_CHARACTERS)
    except (InputError, Warning):
        raise
    except PastLimitError:
        raise _too_long(file) from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply to read. Save it as text.") from None
    except Exception as error:  # On a broken file the parsers may raise any kind of exception.
        kind = _EXTRACTED[file.suffix]
        raise InputError(f"{file.name} is damaged, or is not a real {kind}: {error}") from error
    if len(passage.text) > MAX_SOURCE_CHARACTERS:
        raise _too_long(file)
    placeholders = (passage.text[start:end] for start, end, _ in passage.unread)
    if sum(map(str.isalnum, passage.text)) == sum(map(str.isalnum, "".join(placeholders))):
        raise InputError(
            f"{file.name} has no text that can be read. Scripts are not run, and a scan needs OCR."
        )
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
