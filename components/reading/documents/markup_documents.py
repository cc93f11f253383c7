"""HTML as Markdown, and Word files by way of HTML."""

import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import count, pairwise

import mammoth
from bs4 import BeautifulSoup, Tag
from bs4.dammit import EncodingDetector, UnicodeDammit
from bs4.element import PreformattedString
from markdownify import MarkdownConverter

from ... import InputError, TooLongError
from ..input_file import InputFile
from ..passages import Passage

MAX_MARKUP_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 500_000_000

_LOOKS_LIKE_MARKDOWN = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|<(?![\s\d=])|&(?=#?\w+;)|(?<=\])\("
    r"|^(?:[#>]|~(?=~~)|[-=](?=[-=]+$)|[-+](?= \d))|(?<= )#(?=#*$)"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Struck text and the choices not taken are not what the document says.
_UNSAID = "head, script, style, template, svg, del, s, strike, option:not([selected])"
_BLOCKS = "address aside center details fieldset figure footer form header legend main nav summary"
_UNMARKED = "a b em i strong sub video".split()
_LONGEST_CELL, _WIDEST_SPAN = 1_000, 100


class PastLimitError(Exception):
    """A reader stopped early, since the text would be too long."""


def read_html(file: InputFile, limit: int) -> Passage:
    with file.binary() as stream:
        data = stream.read(MAX_MARKUP_BYTES + 1)
    if len(data) > MAX_MARKUP_BYTES:
        raise TooLongError(f"{file.name} is past the limit for HTML: {MAX_MARKUP_BYTES:,} bytes")
    encoding = EncodingDetector.find_declared_encoding(data, is_html=True) or file.encoding
    encoding = "cp1252" if encoding == "iso-8859-1" else encoding  # as browsers read it
    html = UnicodeDammit(data, user_encodings=[encoding], is_html=True).unicode_markup or ""
    if "\0" in html:
        raise InputError(f"{file.name} is not HTML: it holds binary data")
    return _converted(_parsed(html), limit)


def read_word(file: InputFile, limit: int) -> Passage:
    with file.binary() as stream, zipfile.ZipFile(stream) as archive:
        for ending, most in (("", MAX_UNPACKED_BYTES), (".xml", MAX_MARKUP_BYTES)):
            if sum(m.file_size for m in archive.infolist() if m.filename.endswith(ending)) > most:
                raise TooLongError(f"{file.name} unpacks to more than {most:,} bytes. Split it.")
        if "word/document.xml" in archive.namelist():  # Counting is far quicker than converting.
            body = archive.read("word/document.xml").decode(errors="replace")
            if sum(map(len, re.findall(r"<w:t(?: [^<>]*)?>([^<&]*)", body))) > limit:
                raise PastLimitError
        html = mammoth.convert_to_html(
            stream,
            style_map="p[style-name='Title'] => h1:fresh",
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=lambda _: [],
        ).value
    soup = _parsed(html)
    _move_notes_to_their_sections(soup)
    return _converted(soup, limit)


def escaped(text: str) -> str:
    """Markdown that says `text`."""
    return _LOOKS_LIKE_MARKDOWN.sub(r"\\\g<0>", text)


def table_lines(rows: Sequence[Sequence[str]], header_rows: int) -> list[str]:
    """A pipe table. A merged cell is given in each place that it covers."""
    if len(rows) > 1 and len(set(rows[0])) == 1:
        return [*_across(rows[0][0]), *table_lines(rows[1:], max(header_rows - 1, 0))]
    figures = [any(map(str.isdecimal, row[-1])) for row in rows]
    heads_figures = len(rows) > 2 and not figures[0] and all(figures[1:])
    if len(rows[0]) > 2 or (heads_figures and rows[0][-1].lower() not in ("yes", "no")):
        header_rows = header_rows or 1  # Two columns are as often a list of fields.
    if header_rows == 1 and any(name and name == after for name, after in pairwise(rows[0])):
        header_rows = 2  # A name over several columns has their own names under it.
    header_rows = min(header_rows, len(rows) - 1)
    names = [dict.fromkeys(row[n] for row in rows[:header_rows]) for n in range(len(rows[0]))]
    header = _piped([" ".join(name) for name in names]) + "\n" + _piped(["---"] * len(names))
    lines: list[str] = []
    opening = f"{header}\n"
    for row in rows[header_rows:]:
        is_across = len(set(row)) == 1
        lines += _across(row[0]) if is_across else [opening + _piped(row)]
        opening = f"{header}\n" if is_across else ""
    return lines


def _across(text: str) -> list[str]:
    """A cell as wide as its table is a note, or else names the rows under it."""
    return [f"\n{text}{':' * (text[-1:].isalnum() or text.endswith(')'))}\n"]


def _piped(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def _parsed(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # That it looks like XML, or like a file name.
        return BeautifulSoup(html, "lxml")  # Python's own parser does not close <p>, <li> or <td>.


def _move_notes_to_their_sections(soup: BeautifulSoup) -> None:
    """At the end, where mammoth puts them, they would be read under the last heading."""
    notes = {f"#{note['id']}": note for note in soup.select("li[id*='note-']")}
    for mark in soup.select("sup > a[id*='note-ref-']"):
        note = notes[str(mark["href"])]
        note.select("a")[-1].clear()  # the link back
        note.name = "div"
        (note.p or note).insert(0, f"[^{mark.text.strip('[]')}]: ")
        if heading := mark.find_next(_HEADINGS):
            (heading.find_parent("table") or heading).insert_before(note)


def _converted(soup: BeautifulSoup, limit: int) -> Passage:
    for tag in [*soup.select(_UNSAID), *(a for a in soup("a") if a.text in ("#", "¶"))]:
        tag.clear()
    for instruction in [each for each in soup.descendants if isinstance(each, PreformattedString)]:
        instruction.extract()
    if sum(map(len, soup.get_text().split())) > limit:
        raise PastLimitError
    for table in soup("table"):
        if _is_layout(table):
            for tag in [table, *_own(table, "tr", "td", "th")]:
                tag.name = "div"
    for tag in soup(_BLOCKS.split()):
        tag.name = "div"
    return Passage(_Converter(limit).convert_soup(soup).strip(), is_extracted=True)


def _own(table: Tag, *names: str) -> list[Tag]:
    return [tag for tag in table(names) if tag.find_parent("table") is table]


def _is_layout(table: Tag) -> bool:
    """A paragraph alone does not tell: Word puts one in every cell."""
    rows, cells = _own(table, "tr"), _own(table, "td", "th")
    if table.get("role") == "presentation" or not 1 < len(rows) < len(cells):
        return True
    return all(cell.name == "td" for cell in cells) and any(
        cell.table
        or (cell.find(_HEADINGS) and cell.p)
        or (len(cell("p")) > 1 and len(cell.text) > _LONGEST_CELL)
        for cell in cells
    )


def _span(cell: Tag, name: str, most: int) -> int:
    given = re.match(r"\d{1,6}", str(cell.get(name, "")))
    return min(int(given[0]) or most, most) if given else 1


def _is_header(cell: Tag) -> bool:
    bold = "".join(each.text for each in cell(["b", "strong"]))
    return cell.name == "th" or bool(cell.find_parent("thead")) or bold.split() == cell.text.split()


class _Converter(MarkdownConverter):
    def __init__(self, limit: int) -> None:
        super().__init__(
            heading_style="atx",
            bullets="-",
            sup_symbol="<sup>",
            strip=_UNMARKED,
            wrap=True,
            wrap_width=None,
        )
        self.room = limit
        self.cells: dict[int, str] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escaped(text.replace("\xad", ""))

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """In a cell, a picture is often a tick or a cross."""
        return f" {escaped(str(el.get('alt', '')))} " if "td" in parent_tags else ""

    def convert_input(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        kind = str(el.get("type", "text")).lower()
        if kind in ("checkbox", "radio"):
            return " [x] " if el.has_attr("checked") else " [ ] "
        is_shown = kind in ("text", "number", "date", "time", "email", "tel", "url")
        return f" {escaped(str(el.get('value', '')))} " if is_shown else ""

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        after = el.find_next_sibling()
        return "" if after and after.name == "dd" else f"\n\n{text.strip()}\n\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        term = el.find_previous_sibling("dt")
        name = escaped(" ".join(term.text.split()).rstrip(":")) if term else ""
        lead = f"{name}: " * bool(name)
        if not el.find(["p", "div", "ul", "ol", "dl", "pre", "table", *_HEADINGS]):
            return f"\n\n{lead}{text.strip()}\n\n"
        # As one list item, all its paragraphs stay under the term.
        return "\n\n- " + f"{lead}\n\n{text.strip()}".strip().replace("\n", "\n  ") + "\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self.cells[id(el)] = re.sub(r"(?<=\w) *\n+- ", "; ", text.strip()).removeprefix("- ")
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """`text` is the caption, and whatever else lies outside the cells."""
        rows: list[list[Tag]] = [[]]
        for tag in _own(el, "tr", "td", "th"):
            if tag.name == "tr":
                rows.append([])
            else:
                rows[-1].append(tag)
        rows = list(filter(None, rows))
        grid: list[dict[int, str]] = [{} for _ in rows]
        for number, row in enumerate(rows):
            free = (column for column in count() if column not in grid[number])
            for cell in row:
                columns = [next(free) for _ in range(_span(cell, "colspan", _WIDEST_SPAN))]
                for covered in grid[number : number + _span(cell, "rowspan", len(rows))]:
                    covered.update(dict.fromkeys(columns, self.cells[id(cell)]))
                    self.room -= len(columns) * (len(self.cells[id(cell)]) + 1)
                if self.room < 0:
                    raise PastLimitError
        width = max(map(max, grid)) + 1
        cells = [[row.get(column, "") for column in range(width)] for row in grid]
        if "_inline" in parent_tags:
            return " ".join([text, "; ".join(", ".join(filter(None, row)) for row in cells)])
        header_rows = next((n for n, row in enumerate(rows) if not all(map(_is_header, row))), 1)
        return "\n".join(["\n", *_across(text.strip()), *table_lines(cells, header_rows), "\n"])
