"""Finds addresses, identifiers and code, which must appear in a source exactly and whole."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from html import unescape
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from linkify_it import LinkifyIt

# A reference such as "A-5521" or "X7K2PQ", and a telephone number.
_IDENTIFIER = re.compile(
    r"(?<![\w/.-])(?:(?![A-Z]+-?(?:19|20)\d\d\b|(?:USD|EUR|GBP|US)\d)[A-Z]{1,6}[-_#]?\d{3,}(?:-\w+)*"
    r"|(?=\w{6})(?:[A-Z]+\d+){2,}[A-Z]*|\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}|\+\d[\d -]{7,}\d)(?!\w)"
)
_MAY_BE_ADDRESS = re.compile(r"[^\s\"'`<>\[\]|*]{1,2000}")
_SCHEME = re.compile(r"^(?:https?://|mailto:)?(?:www\.)?", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]{1,80})\]\((\S{1,2000}?)\)")
_CODE_TOKEN = re.compile(r"\w+|\S")
_PROMPT = re.compile(r"^(?:\$|>>>) |\(\)$|[;,]$")
# Lookaheads that reject a match where the source's code goes on.
_GOES_ON = r"(?![\w-]|[./]\w)"
_OPERATOR = r"(?![ \t]+[*/+%^&-]{1,2}[ \t]+[\w(]|[*+^]{1,2}[\d(])"
_PLACEHOLDER = re.compile(r"<[\w -]+>|\{\w+\}|\[?[A-Z][A-Z_]+\]?(?:\.\.\.)?")


class Address(NamedTuple):
    """A link or an email address in a text. `key` is the same however it is written."""

    start: int
    end: int
    key: str


def addresses_in(text: str) -> Iterator[Address]:
    """Links and email addresses. The library is slow, so it sees only words that have a dot."""
    for word in _MAY_BE_ADDRESS.finditer(text):
        for link in _linker().match(word[0]) or () if re.search(r"\w\.[a-z]|://", word[0]) else ():
            host, slash, path = _SCHEME.sub("", unquote(unescape(link.raw))).partition("/")
            key = host.lower() + (slash + path).rstrip("/")
            yield Address(word.start() + link.index, word.start() + link.last_index, key)


def identifiers_in(text: str) -> Iterator[re.Match[str]]:
    return _IDENTIFIER.finditer(text)


class ExactText:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _addresses(self) -> set[str]:
        """The keys of the text's addresses, with and without fragments, and of their hosts."""
        keys = {address.key for address in addresses_in(self._text)}
        hosts = {key.partition("/")[0].rpartition("@")[2] for key in keys}
        return keys | hosts | {key.partition("#")[0].rstrip("/") for key in keys}

    @cached_property
    def labels(self) -> dict[str, str]:
        """The words of each Markdown link, by its address's key."""
        links = _LINK.finditer(self._text)
        return {address.key: link[1] for link in links for address in addresses_in(link[2])}

    def has_address(self, address: Address) -> bool:
        return address.key in self._addresses

    def has_identifier(self, identifier: str) -> bool:
        """Whether the text has the identifier, ignoring case and marks between its characters."""
        spaced = r"[\W_]{0,2}".join(filter(str.isalnum, identifier))
        return bool(re.search(rf"(?<![^\W_]){spaced}(?![^\W_])", self._text, re.IGNORECASE))

    def has_code(self, code: str) -> bool:
        """Whether the text has these tokens in order, and not as the start of longer code."""
        code = _PROMPT.sub("", code)
        if not any(map(str.isalnum, code)):
            return True
        tokens = list(_CODE_TOKEN.finditer(code))
        pattern = r"(?<![\w-])" * code[0].isalnum() + re.escape(tokens[0][0])
        for before, token in pairwise(tokens):
            is_apart = before[0][-1].isalnum() and token[0][0].isalnum()
            pattern += (r"\s+" if is_apart else r"\s*") + re.escape(token[0])
        ending = _GOES_ON + _OPERATOR * (len(tokens) > 1) if code[-1].isalnum() else r"(?!\w)"
        return bool(re.search(pattern + ending, self._text))

    def as_documented(self, command: str) -> str | None:
        """The command with its arguments replaced by a usage line's placeholders, or None.

        For example, "pack -k notes.txt" becomes "pack -k FILE".
        """
        program, *arguments = _PROMPT.sub("", command).split() or [""]
        new = [each for each in arguments if not self.has_code(each)]
        if not new or any(each.startswith("-") for each in new) or not program[0].isalpha():
            return None
        for usage in re.finditer(rf"(?<![\w-]){re.escape(program)} ([^`\n]{{1,200}})", self._text):
            words = usage[1].split()
            blanks = [each for each in words if _PLACEHOLDER.fullmatch(each)]
            fixed = {each for each in words if each not in blanks and each[0] not in "[-"}
            if len(blanks) >= len(new) and fixed <= set(arguments):
                filled = dict(zip(new, blanks, strict=False))
                return " ".join([program, *(filled.get(each, each) for each in arguments)])
        return None


@cache
def _linker() -> LinkifyIt:
    return LinkifyIt()
