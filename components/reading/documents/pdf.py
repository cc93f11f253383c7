"""A PDF as Markdown: opening it, and reading its placed words."""

import re
import threading
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import IO, Any

import pdfplumber
import pypdfium2
from pdfplumber.utils.text import extract_words

from ... import InputError
from ..input_file import InputFile
from ..passages import Passage
from .markup_documents import PastLimitError, escaped
from .pdf_layout import LARGER, STAMP_WORDS, PdfLine, page_lines, page_parts, without_running_lines
from .pdf_markdown import as_markdown, pdf_blocks

_PDFIUM = threading.Lock()  # It is not thread-safe.
_SYMBOLS = str.maketrans("\uf0b7\uf0a7\uf0a8\uf06f\uf0fe\uf0fc\uf0fb\xad", "••☐☐☑✓✗-")  # Word's
_BOLD = re.compile(r"bold|black|demi|-medi$|cmbx|sfbx", re.IGNORECASE)


def read_pdf(file: InputFile, limit: int) -> Passage:
    pages, unread = [], []
    with file.binary() as stream:
        _check_opens_and_fits(stream, file.name, limit)
        with pdfplumber.open(stream) as pdf:  # type: ignore[arg-type]
            for page in pdf.pages:
                with closing(page):
                    words = _words(page)
                    pages.append((page_parts(page, words), page.bbox[1], page.bbox[3]))
                    unread += [page.page_number] * _is_unread(page, words)
    sizes: Counter[float] = Counter()
    for part in (part for parts, _, _ in pages for part in parts):
        sizes[part.size] += len(part.text)
    if not sizes:
        raise InputError(f"{file.name} has no text that can be read. If it is a scan, run OCR.")
    if unread:
        warnings.warn(
            f"{file.name} has pictures or unreadable text on page{'s' * (len(unread) > 1)} "
            f"{', '.join(map(str, unread))}. Claims are not checked against those: run OCR first.",
            stacklevel=4,
        )
    body = sizes.most_common(1)[0][0]
    lines = [line for page in without_running_lines(pages, body) for line in page_lines(page, body)]
    markdown = as_markdown(pdf_blocks(lines), body)
    markdown.add("", "", len(pages))
    return Passage(markdown.text, pages=tuple(markdown.pages), is_extracted=True)


def _check_opens_and_fits(stream: IO[bytes], name: str, limit: int) -> None:
    """PDFium counts in a second what pdfplumber would lay out in minutes."""
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(stream)) as document:
            for page in document:
                with closing(page):
                    limit -= len(" ".join(page.get_textpage().get_text_bounded().split()))
                if limit < 0:
                    raise PastLimitError
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError(f"{name} needs a password. Save a copy without one.") from None
        raise


def _words(page: Any) -> list[PdfLine]:
    """Slanted and sideways text, such as a watermark, is left out."""
    # Bold may be faked by printing twice. The library's own cure takes quadratic time.
    level = {
        (char["text"], round(char["x0"]), round(char["top"])): char
        for char in page.chars
        if abs(char["matrix"][1]) < char["matrix"][0] / 5
    }
    found = extract_words(
        list(level.values()), x_tolerance_ratio=0.15, use_text_flow=True, return_chars=True
    )
    words = []
    for word in found:
        chars = word["chars"]
        text = re.sub(r"\(cid:\d+\)", "\ufffd", word["text"].replace("(cid:127)", "•"))
        main = max(chars, key=lambda char: char["size"])
        mark = "".join(char["text"] for char in chars if _is_raised(char, main))
        before, raised, after = text.rpartition(mark) if mark[:1].isdecimal() else (text, "", "")
        text = escaped(before) + f"<sup>{raised}</sup>" * bool(raised) + escaped(after)
        box = word["x0"], word["x1"], main["top"], main["bottom"]
        style = round(main["size"], 1), bool(_BOLD.search(main["fontname"]))
        words.append(PdfLine(text.translate(_SYMBOLS), page.page_number, *box, *style))
    return words


def _is_raised(char: dict[str, Any], main: dict[str, Any]) -> bool:
    is_smaller = char["size"] * LARGER < main["size"]
    return bool(is_smaller and char["bottom"] < main["bottom"] - main["size"] / 5)


def _is_unread(page: Any, words: Sequence[PdfLine]) -> bool:
    """A scan may have a stamp or a page number that is text."""
    letters = sum(len(word.text) - word.text.count("\ufffd") for word in words)
    pictured = sum(image["width"] * image["height"] for image in page.images)
    return bool(
        2 * letters < sum(not char["text"].isspace() for char in page.chars)
        or (not words and (page.images or page.curves))
        or (len(words) < STAMP_WORDS and 2 * pictured > page.width * page.height)
    )
