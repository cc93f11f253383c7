"""Users' Markdown as HTML, with marks at offsets in the text as it was written.

Nothing in it is active: HTML stays text, a link shows its address, and a picture is not fetched.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from .text import Piece, cut, visible

# As the readers have it: indented text is not code, and no line is swallowed as a reference.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable(["code", "reference", "autolink"])
_PARSER.normalizeLink = lambda url: url  # type: ignore[method-assign]
# Unicode keeps these two for a program's own use. They carry a mark's ends through the parser.
_EDGE = re.compile("\ufdd0(\\d+)\ufdd1")
_OPENING, _CLOSING = re.compile(r"[\s*_`~#>|\[]*"), re.compile(r"(?:\]\([^()]*\)|[\s*_`~|])+\Z")
_TIMES = re.compile(r"(?<=[^\W_])\*(?=\**[^\W_])|(?<=[^\W_]\*)\*(?=[^\W_])")
_STRAY = re.compile(r"(?<![^\s‘])\*\*(?=\w)|(?<=[\w.%])\*\*(?![^\s.,;:’])|\]\(https?:[^()]*\)")
_PLAIN = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak"}

# It is given a piece's text, the keys of the ranges that cover it, and those that begin with it.
Draw = Callable[[str, tuple[int, ...], tuple[int, ...]], Markup]
Ranges = Mapping[int, tuple[int, int]]


def shown(text: str) -> Markup:
    return escape(visible(text))


def without_markup(words: str) -> str:
    """Remove stray Markdown from a phrase, which may hold only one end of its emphasis."""
    return _STRAY.sub("", words)


def inline(text: str) -> Markup:
    return drawn(text, {}, lambda words, *_: shown(words), is_line=True)


def drawn(
    text: str, ranges: Ranges, draw: Draw, *, is_line: bool = False, as_written: bool = False
) -> Markup:
    """A text without Markdown, or one that would lose a word as Markdown, is drawn as written."""
    if not as_written and "\ufdd0" not in text:
        pieces = cut(text, {key: _inside(text, *span) for key, span in ranges.items()})
        edged = "".join(
            f"\ufdd0{number}\ufdd1" * bool(number or piece.keys) + _TIMES.sub(r"\\*", piece.text)
            for number, piece in enumerate(pieces)
        )
        tokens = (_PARSER.parseInline if is_line else _PARSER.parse)(edged)
        kinds = {each.type for token in tokens for each in (token, *(token.children or ()))}
        if not kinds <= _PLAIN or "\\" in text or (is_line and _STRAY.search(text)):
            writer = _Writer(pieces, draw, is_line)
            html = Markup("").join(writer.blocks(tokens))
            if (
                _letters(writer.words) == _letters([unescape(text)])
                and writer.opened >= ranges.keys()
            ):
                return (
                    html if is_line else Markup('<div class="epr-markdown">{}</div>').format(html)
                )
    writer = _Writer(pieces := cut(text, ranges), draw, is_line)
    return Markup("").join(writer.piece(each.text, each) for each in pieces)


class _Writer:
    def __init__(self, pieces: Sequence[Piece], draw: Draw, is_line: bool) -> None:
        self._pieces, self._draw, self._is_line, self._current = pieces, draw, is_line, 0
        self.words: list[str] = []
        self.opened: set[int] = set()

    def piece(self, text: str, piece: Piece) -> Markup:
        opening = tuple(key for key in piece.keys if key not in self.opened)
        self.opened.update(opening)
        return self._draw(text, piece.keys, opening)

    def blocks(self, tokens: Sequence[Token]) -> Iterator[Markup]:
        address = ""
        for token in tokens:
            if token.type == "image":
                yield from self.blocks(token.children or ())
                yield from self._text(f" ({token.attrs['src']})")
            elif token.type == "inline":
                yield from self.blocks(token.children or ())
            elif token.type == "link_open":
                address = f"{token.attrs['href']} {token.attrs.get('title', '')}".strip()
            elif token.type == "link_close":
                yield Markup("<small> ({})</small>").format(Markup("").join(self._text(address)))
            elif token.type in ("code_inline", "fence"):
                self.words.append(token.info)
                tag = "code" if token.type == "code_inline" else "pre"
                yield Markup("<{0}>{1}</{0}>").format(
                    tag, Markup("").join(self._text(token.content))
                )
            elif token.type == "list_item_open" and token.info:
                self.words.append(token.info)
                yield Markup('<li value="{}">').format(token.info)
            elif token.tag and not token.hidden:
                # A source's headings are not the page's.
                tag = "h6" if token.type.startswith("heading") else token.tag
                yield Markup("</{}>" if token.nesting < 0 else "<{}>").format(tag)
            else:
                yield from self._text(
                    without_markup(token.content) if self._is_line else token.content
                )

    def _text(self, text: str) -> Iterator[Markup]:
        for number, part in enumerate(_EDGE.split(text)):
            if number % 2:
                self._current = int(part)
            elif part:
                self.words.append(part)
                yield self.piece(part, self._pieces[self._current])


def _inside(text: str, start: int, end: int) -> tuple[int, int]:
    """The range without the markup at its ends, since a mark's edge there would break that."""
    opening, closing = (
        _OPENING.match(text, start, end),
        _CLOSING.search(text, max(start, end - 300), end),
    )
    inner = opening.end() if opening else start, closing.start() if closing else end
    return inner if inner[0] < inner[1] else (start, end)


def _letters(texts: Sequence[str]) -> str:
    return "".join(filter(str.isalnum, "".join(texts)))
