"""A Word file as Markdown, by way of mammoth's HTML."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import mammoth
from bs4 import BeautifulSoup
from lxml import etree

from ... import InputError, TooLongError
from ..passages import Passage
from .extracted import EMBEDDED, PastLimitError
from .html_markdown import HEADINGS, parsed, soup_passage
from .symbol_fonts import as_drawn, symbol_font
from .word_content import copied_paragraphs, put_text, simplify, text_of
from .word_styles import W, WordStyles, is_on, value

MAX_XML_BYTES = 50_000_000

_RELATED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument|drawingml)/")
_IGNORED = re.compile(r"An unrecognised element was ignored: (?:\w+:|\{.*\})?([\w.-]+)$")


class _Package:
    """The file's XML parts. Those that have been parsed are written back as they are now."""

    def __init__(self, data: bytes, name: str) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [x for x in archive.infolist() if x.filename.endswith((".xml", ".rels"))]
            if sum(member.file_size for member in members) > MAX_XML_BYTES:
                raise TooLongError(
                    f"{name} unpacks to more than {MAX_XML_BYTES:,} bytes. Split it."
                )
            self._saved = {
                member.filename: _STRICT.sub(
                    rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(member)
                )
                for member in members
            }
        self._parsed: dict[str, Any] = {}

    def part(self, path: str | None) -> Any:
        if path in self._saved and path not in self._parsed:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            self._parsed[path] = etree.fromstring(self._saved[path], parser)
        return self._parsed.get(path or "")

    def related(self, path: str) -> dict[str, str]:
        """The paths of the parts that one refers to, both by their id and by their kind."""
        folder, name = posixpath.split(path)
        links = self.part(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            key: posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in ([] if links is None else links)
            for key in (link.get("Id", ""), link.get("Type", "").rpartition("/")[2])
        }

    def zipped(self) -> io.BytesIO:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for path, saved in self._saved.items():
                is_parsed = path in self._parsed
                archive.writestr(path, etree.tostring(self._parsed[path]) if is_parsed else saved)
        return out


def read_word(data: bytes, name: str, limit: int) -> Passage:
    package = _Package(data, name)
    path = package.related("").get("officeDocument", "word/document.xml")
    document, related = package.part(path), package.related(path)
    if document is None or document.find(f"{W}body") is None:
        raise InputError(f"{name} is not a Word file: it is another kind of zip archive")
    if len(text_of(document)) > limit:
        raise PastLimitError
    has_background = document.find(f"{W}background") is not None or any(
        each.get("behindDoc") in ("1", "true") for each in document.iter("{*}anchor")
    )
    styles = WordStyles(package.part(related.get("styles")), has_background=has_background)
    bullets = _telling_bullets(package.part(related.get("numbering")), document)
    document.find(f"{W}body")[:0] = list(_margins(package, document, related))
    notes = (package.part(related.get(kind)) for kind in ("footnotes", "endnotes"))
    parts = [document, *(each for each in notes if each is not None)]
    for part in parts:
        simplify(part, styles, bullets)
    if (sheet := package.part(related.get("styles"))) is not None:
        # mammoth needs only the styles' names and numbering, and is slow to parse the rest.
        etree.strip_elements(
            sheet, *(W + x for x in ("latentStyles", "tblStylePr", "tblPr", "rPr"))
        )
    result = _converted(package)
    if lost := list(_lost(parts, result.messages)):
        for element in lost:
            put_text(element, EMBEDDED)
        result = _converted(package)
    soup = parsed(result.value)
    _move_notes_to_their_sections(soup)
    return soup_passage(soup, limit)


def _converted(package: _Package) -> Any:
    return mammoth.convert_to_html(
        package.zipped(),
        style_map="p[style-name='Title'] => h1:fresh",
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=lambda _: [],
    )


def _lost(parts: list[Any], messages: list[Any]) -> Iterator[Any]:
    """The elements that mammoth warns it has passed over, if they hold text or another part."""
    names = {found[1] for each in messages if (found := _IGNORED.match(each.message))}
    for part in parts if names else ():
        for element in part.iter(*(f"{{*}}{name}" for name in names)):
            if "".join(element.itertext()).strip() or element.get(f"{_RELATED}id"):
                yield element


def _margins(package: _Package, document: Any, related: dict[str, str]) -> Iterator[Any]:
    """Each header and footer that is shown, once."""
    has_even = is_on(package.part(related.get("settings")), "evenAndOddHeaders")
    seen = set()
    for link in list(document.iter(f"{W}headerReference", f"{W}footerReference")):
        shown = {"first": is_on(link.getparent(), "titlePg"), "even": has_even}
        margin = package.part(related.get(link.get(f"{_RELATED}id")))
        if margin is not None and shown.get(link.get(f"{W}type"), True):
            yield from () if text_of(margin) in seen else copied_paragraphs(margin)
            seen.add(text_of(margin))


def _telling_bullets(numbering: Any, document: Any) -> dict[tuple[str, str], str]:
    """The bullets that mean yes or no, by list and level.

    Ticks and empty boxes count only if the document also has their opposite.
    """
    if numbering is None:
        return {}
    used = {each.get(f"{W}val") for each in document.iter(f"{W}numId")}
    kinds = {each.get(f"{W}abstractNumId"): each for each in numbering.iter(f"{W}abstractNum")}
    bullets = {
        (each.get(f"{W}numId"), level.get(f"{W}ilvl")): as_drawn(
            value(level, "lvlText") or "", symbol_font(value(level, "rPr/rFonts", "ascii") or "")
        )
        for each in numbering.iter(f"{W}num")
        if each.get(f"{W}numId") in used and value(each, "abstractNumId") in kinds
        for level in kinds[value(each, "abstractNumId")].iter(f"{W}lvl")
    }
    signs = set(bullets.values())
    telling = set("✓✔✗✘❌" * bool(signs & set("✗✘❌")) + "☐☑☒" * bool(signs & set("☑☒")))
    return {key: sign for key, sign in bullets.items() if sign in telling}


def _move_notes_to_their_sections(soup: BeautifulSoup) -> None:
    """Move each note to the end of its own section, so it is not read under the last heading."""
    notes = {f"#{note['id']}": note for note in soup.select("li[id*='note-']")}
    for mark in soup.select("sup > a[id*='note-ref-']"):
        note = notes[str(mark["href"])]
        note.select("a")[-1].clear()  # the link back
        note.name = "div"
        (note.p or note).insert(0, f"[^{mark.text.strip('[]')}]: ")
        if heading := mark.find_next(HEADINGS):
            (heading.find_parent("table") or heading).insert_before(note)
