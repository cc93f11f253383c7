"""What a line of Markdown says, without its emphasis, links, struck text and footnote marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from .traced import Traced

_PARSER = MarkdownIt("commonmark").enable("strikethrough").disable(["autolink", "text_join"])
_HAS_MARKUP = re.compile(r"[*_`<&\\]|\]\(|~~")
# "2*3*4" is arithmetic, whatever CommonMark says.
_TIMES = re.compile(r"(?<=[^\W_])\*+(?=[^\W_])")
_LINK_TARGET = re.compile(r"[*_`]*\]\((?:[^()]|\([^()]*\))*\)")
_TAG = re.compile(r"</?(?:(br|p|li|div)|a|b|i|u|em|strong|span|su[bp]|code|mark|ul|ol)\b", re.I)
_RAISED = re.compile(r"<sup>(?:([-−]?\d{1,3}(?:,\s?\d{1,3})*)|[a-h*]{1,2})</sup>")
_SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻", ", ")
_MIXED_FRACTION = re.compile(r"(?:(?<=\d)<sup>(\d+)|<sup>(\d+))</sup>(?=[/⁄](?:<sub>)?\d)")
# A raised figure is a power after a number, a bracket or a symbol, and a note after a word or year.
_POWER = (
    r"(?:(?<![\w,.$€£])(?!(?:19|20)\d\d\D)\d+(?:\.\d+)?|\)|(?<![^\W\d])[^\W\d¹²³⁰-⁹]{1,2})"
    r"(?!¹(?![⁰¹²³⁴-⁹]))[⁰¹²³⁴-⁹]+|⁻[⁰¹²³⁴-⁹]+"
)
# Bracketed figures are values, not citations, where the sentence needs them or has nothing else.
_FIGURES = r"\[\d[\d,;– -]{0,60}\]"
_VALUES = (
    rf"(?:\b(?:range|interval|list|array|is|are|was|were|of|be|at|CI)|[=:<>≤≥]) ?{_FIGURES}(?=.)"
    rf"|(?:\b(?:in|to|from|between)) \[\d+[,–-] ?\d[\d, ]*\]|\b(?:is|are|of|be) {_FIGURES}"
    rf"|[=:] ?\[\d+[,–-] ?\d[\d, ]*\]|^{_FIGURES}$|{_FIGURES}(?=%| [a-z]{{1,4}}/| (?:days|years)\b)"
    r"|\[\d+ ?[–-] ?\d\d+\](?<!1\d\])|(?<=\w)\[\d+\](?= ?=)"
)
_MARK = r"\[\^[\w-]{1,20}\]|\[\[?[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2})*\]\]?|[⁰¹²³⁴-⁹]+|[†‡]"
_FOOTNOTE = re.compile(
    rf"(?P<kept>{_POWER}|{_VALUES})|(?:^(?:{_MARK}):|(?:(?<=\]),)? ?(?:{_MARK}))"
)


class Plain(NamedTuple):
    """Text without markup. `code` has its spans of code, and `marks` the footnote marks removed."""

    text: Traced
    code: tuple[Traced, ...] = ()
    marks: tuple[Traced, ...] = ()


def plain(written: Traced) -> Plain:
    text, code = written.collapsed(), list[Traced]()
    if _HAS_MARKUP.search(text.text):
        text = text.sub(_MIXED_FRACTION, lambda match: match[2] or f" {match[1]}")
        text = text.sub(_RAISED, lambda match: (match[1] or "").translate(_SUPERSCRIPTS))
        text = Traced.join(_said(text, code))
    in_code = {int(start) for span in code for start in span.places[:, 0]}
    marks = [
        match.span()
        for match in _FOOTNOTE.finditer(text.text)
        if not match["kept"] and int(text.places[match.end() - 1, 0]) not in in_code
    ]
    without = text.replaced((start, end, "") for start, end in marks)
    return Plain(without.collapsed(), tuple(code), tuple(text[a:b] for a, b in marks))


def _said(written: Traced, code: list[Traced]) -> Iterator[Traced | str]:
    """The pieces of text between the markup. Spans of code are also added to `code`.

    The parser gives no offsets, so each token is looked for after the one before.
    """
    masked = _TIMES.sub(lambda match: "×" * len(match[0]), written.text)
    (line,), place = _PARSER.parseInline(masked), 0
    tokens, struck = line.children or [], 0
    for number, token in enumerate(tokens):
        struck += token.nesting * (token.tag == "s")
        if token.type in ("link_close", "image"):
            opening = masked.find("](", place) if token.type == "image" else place
            if token.type == "image":
                yield written[masked.find("![", place) + 2 : opening]
            target = _LINK_TARGET.match(masked, opening)
            place = target.end() if target else place
            continue
        sought = token.markup if token.type == "text_special" else token.content
        start = masked.find(sought, place)
        if not sought or start < 0:
            continue
        place = start + len(sought)
        found = written[start:place]
        if struck:
            continue
        if token.type == "text_special":
            yield Traced.added(token.content, found.extent())
        elif token.type == "html_inline" and (tag := _TAG.match(sought)):
            yield " " if tag[1] else ""
        elif number and tokens[number - 1].type == "link_open" and sought.isdecimal():
            yield written[start - 1 : place + 1]  # A linked citation keeps its brackets.
        else:
            code += [found] * (token.type == "code_inline")
            yield found
