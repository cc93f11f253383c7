"""A PDF as Markdown."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2

from ... import InputError, TooLongError
from ..passages import Passage
from .extracted import PastLimitError, as_passage
from .pdf_layout import is_page_number, page_lines, with_pictures, without_running_lines
from .pdf_line_numbers import LineNumbers
from .pdf_markdown import as_markdown, pdf_blocks
from .pdf_page import PdfPage, read_page

MAX_PAGES = 5_000

_PDFIUM = threading.Lock()  # PDFium is not thread-safe.


def read_pdf(data: bytes, name: str, limit: int) -> Passage:
    with _PDFIUM, closing(_opened(data, name)) as document:
        _check_fits(document, name, limit)
        pages = list(_pages(document))
    sizes: Counter[float] = Counter()
    for part in (part for page in pages for part in page.parts):
        sizes[part.size] += len(part.text)
    body = max(sizes, key=sizes.__getitem__, default=1)
    lines = []
    bare = without_running_lines([(page.parts, page.height) for page in pages], body)
    for page, parts in zip(pages, bare, strict=True):
        lines += with_pictures(page_lines(parts, body), page.unread)
        lines += [
            replace(x, is_aside=True)
            for own in page.turned
            for x in page_lines(own, body)
            if not is_page_number(x)
        ]
    markdown = as_markdown(pdf_blocks(lines), body)
    markdown.add("", "", len(pages))
    return as_passage("".join(markdown.parts), markdown.pages)


def _opened(data: bytes, name: str) -> pypdfium2.PdfDocument:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} needs a password. Save a copy without one.") from None
        raise
    document.init_forms()
    return document


def _check_fits(document: pypdfium2.PdfDocument, name: str, limit: int) -> None:
    """Refuse a PDF that is too long or has no text, before the much slower layout begins."""
    if len(document) > MAX_PAGES:
        raise TooLongError(f"{name} has too many pages: the limit is {MAX_PAGES:,}. Split it.")
    length = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            length += len(" ".join(text.get_text_bounded().split()))
        if length > limit:
            raise PastLimitError
    if not length and not document.get_formtype():
        raise InputError(f"{name} has no text that can be read. If it is a scan, run OCR.")


def _pages(document: pypdfium2.PdfDocument) -> Iterator[PdfPage]:
    line_numbers = LineNumbers()
    for number, page in enumerate(document, 1):
        with closing(page):
            yield read_page(page, number, line_numbers)
