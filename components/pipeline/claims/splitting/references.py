"""Where a claim says that it comes from: citations, and "according to the documents"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....reading.passages import PassageId
from ....reading.terms import find_words
from ....reading.text.blocks import Segment
from ....reading.text.traced import Traced

_GIVEN = r"(?:provided|given|above|retrieved|available|supplied|attached|original|relevant|three)"
_NUMBERED = r"(?:passage|doc|document|source|context|chunk|excerpt|snippet|ref|reference)"
_PLACE = r"(?:section|sec\.|clause|paragraph|page|pp?\.|chapter|table|figure|appendix|article|§)"
_NUMBERS = r"[ _#-]{0,2}\d[\d.]{0,7}(?<!\.)(?:(?:, and|,| and| &|[–-]) ?\d[\d.]{0,7}(?<!\.)){0,9}"
_FILE = r"[\w./-]{1,80}\.(?:pdf|docx?|html?|md|txt|json|csv|pptx|xlsx)\b"
_ONE = rf"(?:{_NUMBERED}s?{_NUMBERS}|{_PLACE}s?{_NUMBERS}|{_FILE})"
_NAMED = rf"{_ONE}(?:(?:, and|[,;]| and| of| in) {_ONE}){{0,5}}"
_SOURCES = (
    rf"(?:(?:the|your|these|this|all|both|of|two) ){{0,3}}(?:{_GIVEN} )?"
    rf"(?:(?:information|details) (?:{_GIVEN} )?(?:in|from) (?:the )?(?:{_GIVEN} )?)?"
    rf"(?:{_NAMED}|(?:{_NUMBERED}|text|(?:news )?article|information|documentation|search result"
    r"|[a-z]+ documents?|knowledge base|handbook|manual|leaflet|faq"
    r"|(?:structured |JSON |(?<=provided )|(?<=given ))data)s?\b)"
    rf"(?: (?:you )?(?:have )?{_GIVEN})?"
)
_SAID = r"(?:mentioned|stated|noted|described|outlined|explained|indicated|shown|suggested|seen)"
_PER = r"(?:as |(?<![a-z0-9] ))per"  # not as in "5 GB per document"
_FROM = rf"(?:according to|based (?:solely |only )?on|{_PER}|as {_SAID} (?:in|by)) {_SOURCES}"
_SAYS = (
    r"(?:also |\w+ly )?(?:state|say|mention|note|indicate|explain|suggest|show|specifie|report"
    r"|agree)s?"
)
_REFERENCE = re.compile(
    "|".join(
        [
            rf"(?:^|(?<=: ))(?:{_FROM}|(?:in|from) {_SOURCES})[,:] ?",
            rf"(?:^|(?<=[:,] )){_SOURCES} {_SAYS}(?: that|:) ",
            rf"^{_NUMBERED}{_NUMBERS}:(?: |$)",
            r"^(?:according to|per)[,:] ?",  # what is left of "According to [1],"
            rf", {_FROM},|,? {_FROM}(?=\W{{0,3}}$)",
            rf",? ?[(\[](?:(?:see|from|in|cf\.|{_FROM}) )?(?:{_NAMED}|{_FROM})[)\]]",
            r",? ?[(\[](?:sources?|ref|cite|citation|doc|document): ?[^()\[\]]{1,200}[)\]]",
            rf" ?\((?-i:[A-Z])[^()\d,]{{1,60}}, {_PLACE}s?{_NUMBERS}\)",
            rf" ?\[\d{{1,3}}[,:] ?{_PLACE}s?{_NUMBERS}\]",
            r" ?【[^】]{1,80}】| ?\(https?://[^\s()]+\)",
        ]
    ),
    re.IGNORECASE,
)
_CITED_NUMBERS = re.compile(rf"(?:{_NUMBERED}s?|[\[【^])({_NUMBERS})", re.IGNORECASE)
_BRACKETS = re.compile(r"(?: ?[(\[【][^()\[\]]{1,200}?[)\]】])+")
_RANGE = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")
NAMED_PLACE = re.compile(rf",? {_NAMED}", re.IGNORECASE)
LISTS_SOURCES = re.compile(r"(?:sources?|references?|citations?)(?: used| cited)?:?", re.I)
IS_REFERENCE = re.compile(
    rf"(?:{_NAMED}|https?://\S+|(?:sources?|references?|citations?): [^.]*(?:\.\S[^.]*)*)\W*", re.I
)


class Unreferenced(NamedTuple):
    text: Traced
    references: tuple[str, ...]

    @property
    def is_unanimous(self) -> bool:
        """Whether it cites all the passages as agreeing, as in "Both sources say that …"."""
        return any(re.search(r"\b(?:both|all)\b", each, re.I) for each in self.references)

    def cited(self, marks: Sequence[str], ids: Sequence[PassageId]) -> tuple[PassageId, ...]:
        return _cited_ids([*marks, *self.references], ids)


def unreferenced(sentence: Traced, ids: Sequence[PassageId] = ()) -> Unreferenced:
    """`ids` are those of the passages, which may be cited in brackets."""
    references: list[str] = []

    def removed(match: re.Match[str]) -> str:
        references.append(match[0])
        return ""

    for pattern in (_REFERENCE, *_bracketed(tuple(map(str, ids)))):
        sentence = sentence.sub(pattern, removed)
    return Unreferenced(sentence.collapsed(), tuple(references))


def with_trailing_references(
    sentences: Sequence[Segment], written: str, ids: Sequence[PassageId]
) -> list[Segment]:
    """A citation after a full stop belongs to the sentence before it."""
    result = list(sentences[:1])
    for sentence in sentences[1:]:
        match = _BRACKETS.match(sentence.text.text)
        marks = sentence.text[: match.end() if match else 0]
        if not (extent := marks.extent()) or find_words(unreferenced(marks, ids).text.text):
            result.append(sentence)
            continue
        rest, gap = sentence.text[len(marks) :].stripped(), written[extent[1] : sentence.end]
        has_rest = bool(find_words(rest.text))
        end = extent[1] if has_rest else sentence.end
        result[-1] = Segment(result[-1].start, end, Traced.join([result[-1].text, marks], " "))
        result += [Segment(sentence.end - len(gap.lstrip()), sentence.end, rest)] * has_rest
    return result


def _cited_ids(references: Iterable[str], ids: Sequence[PassageId]) -> tuple[PassageId, ...]:
    """A number or a file that names no passage is kept, where the passages are known by such."""
    by_name = {str(each).lower(): each for each in ids}
    is_numbered = bool(ids) and all(map(str.isdecimal, by_name))
    are_files = bool(ids) and all(re.fullmatch(_FILE, name) for name in by_name)
    cited: list[PassageId] = []
    for reference in map(str.lower, references):
        named = [
            each
            for name, each in by_name.items()
            if not name.isdecimal() and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", reference)
        ]
        numbers = [
            number
            for match in _CITED_NUMBERS.finditer(reference)
            for low, high in _RANGE.findall(match[1])
            for number in range(int(low), min(int(high or low), int(low) + len(ids)) + 1)
        ]
        files = re.findall(_FILE, reference) if are_files else []
        cited += named or files or [by_name.get(str(n), n) for n in numbers if is_numbered]
    return tuple(dict.fromkeys(cited))


@lru_cache(maxsize=16)
def _bracketed(names: tuple[str, ...]) -> list[re.Pattern[str]]:
    """A number in round brackets is seldom a citation."""
    worded = [name for name in names if not name.isdecimal()]
    return [
        re.compile(rf",? ?{opening}(?:{name})(?:[,;] ?(?:{name}))*{closing}", re.IGNORECASE)
        for opening, own, closing in ((r"\[\^?", names, r"\]"), (r"\(", worded, r"\)"))
        if (name := "|".join(map(re.escape, filter(None, own))))
    ]
