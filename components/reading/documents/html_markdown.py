"""Well-formed HTML as Markdown."""

import re
import warnings

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from markdownify import MarkdownConverter

from ... import TooLongError
from ..passages import Passage
from ..text.table_shapes import Cell, as_grid, span
from .equations import fraction
from .extracted import PastLimitError, as_passage
from .html_pictures import replace_pictures
from .icons import icon_sign
from .markdown_writing import escaped, table_lines, title_line

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Struck text and the choices not taken are not what the document says.
_UNSAID = ("title", "del", "s", "strike", "rt", "rp")
_BLOCKS = (
    "address aside center details dialog fieldset figure footer form header legend main nav summary"
).split()
_ROLES = {"table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td"}
_ROLES |= {"columnheader": "th", "rowheader": "th"}
_UNMARKED = "a b em i strong".split()
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONGEST_CELL = 1_000


def parsed(html: str) -> BeautifulSoup:
    # It warns of input that looks like XML or a file name.
    with warnings.catch_warnings(action="ignore"):
        return BeautifulSoup(html, "html.parser")


def soup_passage(soup: BeautifulSoup, limit: int) -> Passage:
    for instruction in [each for each in soup.descendants if isinstance(each, PreformattedString)]:
        instruction.extract()
    if sum(map(len, soup.get_text().split())) > limit:
        raise PastLimitError
    for tag in soup(True):
        tag.name = _shown_as(tag)
    replace_pictures(soup)
    for tag in soup(True):
        _add_generated(tag)
    for tag in [*soup(_UNSAID), *(a for a in soup("a") if a.text in ("#", "¶"))]:
        tag.clear()
    for choice in soup("select"):
        shown = (
            choice("option", selected=True) or choice("option")[: not choice.has_attr("multiple")]
        )
        choice.replace_with(", ".join(option.text for option in shown))
    for tag in soup("sup"):
        _mend_raised(tag)
    for table in soup("table"):
        if _is_layout(table):
            for tag in [table, *_own(table, "tr", "td", "th")]:
                tag.name = "div"
    for tag in soup(_BLOCKS):
        tag.name = "div"
    return as_passage(_Converter(limit).convert_soup(soup).strip())


def _shown_as(tag: Tag) -> str:
    """The name of the tag that this element looks like, given its role and its style."""
    if tag.name in ("div", "span") and tag.get("role") in _ROLES:
        return _ROLES[str(tag["role"])]
    if tag.name == "span" and (tag.has_attr("epr-raised") or tag.has_attr("epr-lowered")):
        return "sup" if tag.has_attr("epr-raised") else "sub"
    return tag.name


def _add_generated(tag: Tag) -> None:
    """Insert the ticks that a style sheet adds, and spaces for the gaps that it makes."""
    if tag.has_attr("epr-before"):
        tag.insert(0, f"{tag['epr-before']} ")
    if tag.has_attr("epr-after"):
        tag.append(f" {tag['epr-after']}")
    elif tag.name == "td" and not tag.text.strip() and not tag.find(True):
        tag.append(icon_sign(str(tag.get("aria-label")), *tag.get_attribute_list("class")) or "")
    is_spread = tag.parent and re.search("flex|grid", str(tag.parent.get("epr-display")))
    is_block = re.fullmatch("block|flex|grid|table.*", str(tag.get("epr-display")))
    if tag.name in ("span", "a", "b", "strong", "small", "label", "button") and (
        is_spread or is_block
    ):
        tag.insert(0, " ")
        tag.append(" ")


def _mend_raised(raised: Tag) -> None:
    """Rewrite a superscript that is part of a fraction or a price, as in 1½ and $9⁹⁹."""
    above, before, after = raised.text.strip(), raised.previous_sibling, raised.next_sibling
    lead = before.text if before else ""
    if not above.isdecimal():
        return
    parts = [each for each in (after, after and after.next_sibling) if each]
    below = re.match(r"\s?[/⁄]\s?(\d+)", "".join(each.text for each in parts))
    if below and int(above[:4]) < int(below[1][:4]) and not re.search(r"[^\W\d]$", lead):
        rest = "".join(
            each.extract().text for each in parts[: 1 + (len(parts[0].text) < below.end())]
        )
        said = fraction(above, below[1])
        gap = " " * (lead[-1:].isdecimal() and len(said) > 1)
        raised.replace_with(gap + said + rest[below.end() :])
    elif len(above) == 2 and re.search(r"[$€£]\d[\d,]*$", lead) and not raised.a:
        raised.replace_with(f".{above}")


def _own(table: Tag, *names: str) -> list[Tag]:
    return [tag for tag in table(names) if _table_of(tag) is table]


def _table_of(tag: Tag) -> Tag | None:
    return next((above for above in tag.parents if above.name == "table"), None)


def _is_layout(table: Tag) -> bool:
    """Whether a table only lays out the page and holds no data.

    A paragraph in a cell is no sign of that, since Word puts one in every cell.
    """
    rows, cells = _own(table, "tr"), _own(table, "td", "th")
    is_fields = len(cells) > 1 and all(cell.text.strip().endswith(":") for cell in cells[::2])
    if table.get("role") == "presentation" or not (is_fields or 1 < len(rows) < len(cells)):
        return True
    return all(cell.name == "td" for cell in cells) and any(
        cell.table
        or (cell.find(HEADINGS) and cell.p)
        or (len(cell("p")) > 1 and len(cell.text) > _LONGEST_CELL)
        for cell in cells
    )


def _is_header(cell: Tag) -> bool:
    bold = "".join(each.text for each in cell(["b", "strong"]))
    is_in_head = cell.parent and cell.parent.parent and cell.parent.parent.name == "thead"
    return (
        cell.name == "th" or bool(is_in_head) or "".join(bold.split()) == "".join(cell.text.split())
    )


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
        self.cells: dict[int, Cell] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escaped(text.replace("\xad", ""))

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        follows_figure = el.previous_sibling and el.previous_sibling.text[-1:].isdecimal()
        return text.translate(_LOWERED) if follows_figure else text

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
        if not el.find(["p", "div", "ul", "ol", "dl", "pre", "table", *HEADINGS]):
            return f"\n\n{lead}{text.strip()}\n\n"
        # As one list item, all its paragraphs stay under the term.
        return "\n\n- " + f"{lead}\n\n{text.strip()}".strip().replace("\n", "\n  ") + "\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"(?<=\w) *\n+- ", "; ", text.strip()).removeprefix("- ")
        spans = span(el.get("colspan")), span(el.get("rowspan"))
        self.cells[id(el)] = Cell(text, _is_header(el), *spans)
        return "" if "table" in parent_tags else f" {text} "

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Write a table as Markdown. `text` is its caption and all else outside the cells."""
        rows: list[list[Cell]] = [[]]
        for tag in _own(el, "tr", "td", "th"):
            if tag.name == "tr":
                rows.append([])
            else:
                rows[-1].append(self.cells[id(tag)])
        try:
            grid = as_grid(rows, self.room)
        except TooLongError:
            raise PastLimitError from None
        self.room -= sum(len(cell.text) + 1 for row in grid for cell in row)
        if "_inline" in parent_tags:
            lines = (
                ", ".join(cell.text for cell in dict.fromkeys(row) if cell.text) for row in grid
            )
            return " ".join([text, "; ".join(lines)])
        lines = (line for line, _ in table_lines(grid))
        return "\n".join(["\n", title_line(text.strip()), *lines, "\n"])
