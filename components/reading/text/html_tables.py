"""HTML tables inside a Markdown or plain text, with the place of each row and cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .traced import Traced

_ATTRIBUTES = r"""(?:\s(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+)?/?>"""
# A retrieved passage may begin in the middle of its table.
_OPENING = re.compile(
    rf"(?P<code>`[^`\n]*+`|\\<)|<table{_ATTRIBUTES}(?=\s*<(?:t[rhbdf]|c[ao]|!--))"
    rf"|(?=<tr{_ATTRIBUTES}\s*<t[dh])",
    re.IGNORECASE,
)
_PART = re.compile(
    rf"<!--(?:(?!<!--).)*?-->|<(/?)(table|thead|tbody|tfoot|tr|td|th|caption){_ATTRIBUTES}",
    re.IGNORECASE | re.DOTALL,
)
_STRUCK = re.compile(rf"<(s|del|strike){_ATTRIBUTES}(?:(?!<\1\b).)*?</\1>", re.I | re.DOTALL)
_OTHER_TAG = re.compile(
    rf"<!--[^<>]*-->|</?(?:(font|small|big|ins|abbr|time|label|nobr|tt|kbd)"
    rf"|table|t[rdh]|thead|tbody|tfoot|caption|col|colgroup|img|h[1-6r]|center){_ATTRIBUTES}",
    re.IGNORECASE,
)
_BLANK_LINE = re.compile(r"\n\s*\n|\Z")


@dataclass(slots=True)
class HtmlCell:
    """A cell's opening tag, and the offsets of its content."""

    tag: str
    start: int
    end: int
    is_header: bool

    def attribute(self, name: str) -> str:
        return _attribute(self.tag, name)


@dataclass(slots=True)
class HtmlTable:
    """A table's offsets and rows. `loose` has the offsets of text outside cells, like a caption."""

    start: int
    end: int
    rows: list[list[HtmlCell]] = field(default_factory=lambda: [[]])
    loose: list[tuple[int, int]] = field(default_factory=list)


def has_html_table(text: str) -> bool:
    return any(not opening["code"] for opening in _OPENING.finditer(text))


def html_tables(text: str, code: Sequence[tuple[int, int]]) -> Iterator[HtmlTable]:
    """The HTML tables that start outside `code`, which is a sorted list of offset ranges."""
    done = 0
    for code_start, code_end in [*code, (len(text), len(text))]:
        while opening := _OPENING.search(text, done, code_start):
            if opening["code"]:
                done = opening.end()
                continue
            table = _table(text, opening)
            done = table.end
            yield table
        done = max(done, code_end)


def without_tags(written: Traced) -> Traced:
    """Remove struck text and most tags. Those of emphasis, links and lists stay for Markdown."""
    return written.sub(_STRUCK, "").sub(
        _OTHER_TAG, lambda tag: "" if tag[1] else f" {_attribute(tag[0], 'alt')} "
    )


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag, re.IGNORECASE)
    return "".join(found.groups("")) if found else ""


def _table(text: str, opening: re.Match[str]) -> HtmlTable:
    """Parse one table. End tags may be missing, and a table inside a cell is that cell's text."""
    table, cell = HtmlTable(*opening.span()), None
    depth, is_in_head = 0, False
    for part in _PART.finditer(text, opening.end()):
        is_end, name = bool(part[1]), (part[2] or "").lower()
        if cell and (depth or not name or (name == "table" and not is_end)):
            depth += (name == "table") * (-1 if is_end else 1)
            continue
        is_apart = not cell and re.search(r"\n\s*\n\s*\S", text[table.end : part.start()])
        if is_apart or (name == "table" and not is_end):
            return table  # It was never closed.
        if cell:
            cell.end, cell = part.start(), None
        elif text[table.end : part.start()].strip():
            table.loose.append((table.end, part.start()))
        table.end = part.end()
        if name == "table":
            return table
        if name == "tr":
            table.rows.append([])
        elif name in ("td", "th") and not is_end:
            cell = HtmlCell(part[0], part.end(), part.end(), is_in_head or name == "th")
            table.rows[-1].append(cell)
        elif name in ("thead", "tbody", "tfoot"):
            is_in_head = name == "thead" and not is_end
    if cell:
        cell.end = table.end = next(_BLANK_LINE.finditer(text, cell.start)).start()
    return table
