"""The few CSS properties that decide what a reader sees, for each element of a page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

Style = dict[str, str]

_PROPERTIES = set(
    "display visibility opacity font-size font-family color background background-color "
    "background-image text-decoration text-decoration-line vertical-align position left top "
    "text-indent clip clip-path height max-height overflow mso-hide content".split()
)
_SCREEN_WIDTH, _PIXELS_IN_EM = 1280, 16
_PSEUDO = re.compile(r"::?(before|after)\s*$")
_INLINE = (1_000_000,)


def element_styles(page: LexborHTMLParser, sheets: Iterable[str]) -> dict[int, Style]:
    """Each element's own style by `mem_id`, without what it inherits.

    The keys "before" and "after" hold generated content.
    """
    declared: list[tuple[bool, tuple[int, ...], list[int], str, str]] = []
    for sheet in sheets:
        for selector, rule in _rules(tinycss2.parse_stylesheet(sheet, True, True)):
            pseudo = _PSEUDO.search(selector)
            own = [each for each in rule if (each[0] == "content") == bool(pseudo)]
            with suppress(SelectolaxError):  # A browser too skips what it cannot parse.
                found = page.css(_PSEUDO.sub("", selector) or "*") if own else []
                nodes, weight = [node.mem_id for node in found], _specificity(selector)
                for name, value, important in own if nodes else ():
                    declared.append(
                        (important, weight, nodes, pseudo[1] if pseudo else name, value)
                    )
    for node in page.css("[style]"):
        for name, value, important in _declarations(node.attributes["style"] or ""):
            declared.append((important, _INLINE, [node.mem_id], name, value))
    styles: dict[int, Style] = defaultdict(dict)
    for _, _, nodes, name, value in sorted(declared, key=lambda each: each[:2]):
        for number in nodes:
            styles[number][name] = value
    return styles


def is_for_screen(media: str) -> bool:
    """Whether a media query holds on a desktop's screen."""
    return any(all(map(_holds, query.split(" and "))) for query in media.lower().split(","))


def _holds(condition: str) -> bool:
    width = re.search(r"\((?:(min|max)-width\s*:|width\s*([<>])=?)\s*(\d*\.?\d+)(r?em)?", condition)
    if width:
        is_wider = float(width[3]) * (_PIXELS_IN_EM if width[4] else 1) <= _SCREEN_WIDTH
        return is_wider == (width[1] == "min" or width[2] == ">")
    return condition.strip() in ("", "all", "screen", "only screen", "not print")


def _rules(rules: Iterable[Any]) -> Iterator[tuple[str, list[tuple[str, str, bool]]]]:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            selectors: list[list[Any]] = [[]]
            for token in rule.prelude:
                if token == ",":
                    selectors.append([])
                else:
                    selectors[-1].append(token)
            yield from ((tinycss2.serialize(each).strip(), declarations) for each in selectors)
        elif rule.type == "at-rule" and rule.content:
            kind, condition = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
            is_supported = kind == "supports" and not condition.startswith("not")
            if kind == "layer" or is_supported or (kind == "media" and is_for_screen(condition)):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _declarations(content: Any) -> list[tuple[str, str, bool]]:
    return [
        (each.lower_name.removesuffix("-line"), _value(each), each.important)
        for each in tinycss2.parse_blocks_contents(content, True, True)
        if each.type == "declaration" and each.lower_name in _PROPERTIES
    ]


def _value(declaration: Any) -> str:
    if declaration.lower_name == "content":
        return "".join(token.value for token in declaration.value if token.type == "string")
    return str(tinycss2.serialize(declaration.value)).strip().lower()


def _specificity(selector: str) -> tuple[int, ...]:
    plain = re.sub(r"\\.|:where\([^()]*\)|:(?:not|is|has)\b|(?<=\[)[^\]]*", "", selector)
    names = re.findall(r"(?:^|[\s>+~(])[a-zA-Z]", plain)
    return plain.count("#"), len(re.findall(r"[.\[]|(?<!:):(?!:)", plain)), len(names)
