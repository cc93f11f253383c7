"""Terms that were renamed throughout a document, and references that follow a renumbering."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from spacy.language import Language

from ...english.quantities.extraction import find_quantities
from ...models.parser import PARSER, Parses
from ...reading.provisions import SECTION_NUMBER, Provision
from ...reading.terms import find_words
from ...reading.text.traced import Traced
from .pairing import Pairing

_MOST_WORDS = 4
_OWN_NUMBER = re.compile(rf"(?<![\w.])({SECTION_NUMBER})[.):]?[\s*_]*\Z")
_REFERENCE = re.compile(
    rf"(?i)(\b(?:section|clause|article|paragraph|rule) |§ ?)({SECTION_NUMBER})\b"
)


class Renaming(NamedTuple):
    """`sentence` is the number of the first one in the old version that shows it."""

    old: str
    new: str
    sentence: int
    counterpart: int

    def applied(self, text: Traced) -> Traced:
        return text.sub(term_pattern(self.old), self.new)


def term_pattern(term: str) -> re.Pattern[str]:
    """A pattern for the term as a whole word, also in the plural and the possessive."""
    return re.compile(rf"(?<!\w){re.escape(term)}(?=s?\b)")


def renamings(nlp: Language, pairing: Pairing) -> Iterator[Renaming]:
    """A noun phrase that is gone, where one that is new took its place at least twice."""
    versions = ["\n".join(each.said.text for each in side) for side in (pairing.old, pairing.new)]
    found = [
        Renaming(*terms, match.old.start, match.new.start)
        for match in sorted(pairing.edited, key=lambda each: each.old.start)
        for terms in _replaced(pairing.old[match.old.start], pairing.new[match.new.start])
    ]
    counts, done = Counter(each[:2] for each in found), set[str]()
    for each in found:
        if counts[each[:2]] < 2 or any(term_pattern(term).match(each.old) for term in done):
            continue
        counts[each[:2]] = 0  # Each is tried once.
        is_gone = not term_pattern(each.old).search(versions[1])
        if is_gone and not term_pattern(each.new).search(versions[0]):
            sides = pairing.old[each.sentence], pairing.new[each.counterpart]
            if all(_is_name(nlp, term, side) for term, side in zip(each[:2], sides, strict=True)):
                done.add(each.old)
                yield each


def renumbered(pairing: Pairing) -> dict[str, str]:
    """The new number of each section that has another one now."""
    pairs = [*pairing.same.items(), *((each.old[0], each.new[0]) for each in pairing.edited)]
    numbers = [(_number(pairing.old[old]), _number(pairing.new[new])) for old, new in pairs]
    uses = Counter(old for old, _ in numbers)
    return {old: new for old, new in numbers if old and new and old != new and uses[old] == 1}


def with_references(text: Traced, numbers: dict[str, str]) -> Traced:
    return text.sub(_REFERENCE, lambda match: match[1] + numbers.get(match[2], match[2]))


def _number(provision: Provision) -> str:
    text, start = provision.passage.text, int(provision.said.places[0, 0])
    match = _OWN_NUMBER.search(text[max(0, start - 24) : max(start, 0)].rpartition("\n")[2])
    return match[1] if match else ""


def _replaced(old: Provision, new: Provision) -> Iterator[tuple[str, str]]:
    texts: Sequence[str] = old.said.text, new.said.text
    first, second = map(find_words, texts)
    before, after = ([re.sub(r"'s$", "", word.text) for word in side] for side in (first, second))
    for action, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if action == "replace" and max(j - i, m - k) <= _MOST_WORDS:
            # The word may live on outside the name that it opens, as in "Library Licence".
            rest = zip(first[j:], second[m:], strict=False)
            name = takewhile(
                lambda both: both[0].text == both[1].text and both[0].text.istitle(), rest
            )
            for more in sorted({0, len(list(name))}):
                gone = texts[0][first[i].start : first[j + more - 1].end]
                come = texts[1][second[k].start : second[m + more - 1].end]
                yield gone.removesuffix("'s"), come.removesuffix("'s")


def _is_name(nlp: Language, term: str, provision: Provision) -> bool:
    """A noun that is no unit: "days" to "weeks" throughout is a change in each place."""
    text = provision.said.text
    match = term_pattern(term).search(text)
    with nlp.memory_zone():
        doc = Parses(PARSER, nlp.vocab).of(text)
        span = match and doc.char_span(*match.span(), alignment_mode="expand")
        if not span or any(span.root.i in each.tokens for each in find_quantities(doc[:])):
            return False
        return all(token.pos_ in ("NOUN", "PROPN", "ADJ", "DET") for token in span) and (
            span[-1].pos_ in ("NOUN", "PROPN")
        )
