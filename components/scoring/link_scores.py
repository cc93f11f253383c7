"""Whether the links that are shown match those that people would make and cite."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from spacy.tokens import Span

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Phrase

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


def count_word_links(
    sides: Sequence[Span],
    ours: Iterable[tuple[Phrase, Phrase]],
    theirs: Collection[tuple[int, int]],
) -> Counter[str]:
    """Count the links that we share with people's, to be summed and given to `link_scores`.

    `theirs` are pairs of word positions, counted as `split()` does.
    """
    first, second = (_content_words(side) for side in sides)
    wanted = {(p, h) for p, h in theirs if p in first and h in second}
    covered = [
        {(p, h) for p in _words_in(sides[0].text, a) for h in _words_in(sides[1].text, b)}
        for a, b in ours
    ]
    return Counter(
        theirs=len(wanted),
        found=len(wanted & set().union(*covered)),
        ours=len(covered),
        shared=sum(not cells.isdisjoint(theirs) for cells in covered),
    )


def link_scores(counts: Counter[str]) -> dict[str, float]:
    return {
        "word_links_found": counts["found"] / max(counts["theirs"], 1),
        "links_that_people_make": counts["shared"] / max(counts["ours"], 1),
    }


def cites_only_edits(explanation: Explanation, original: str) -> bool:
    """Whether each decisive phrase of the hypothesis has a word that `original` lacks there."""
    before = re.findall(r"\w+", original.lower())
    after = list(re.finditer(r"\w+", explanation.hypothesis))
    changes = SequenceMatcher(None, before, [word[0].lower() for word in after]).get_opcodes()
    edits = [w.start() for kind, _, _, a, b in changes if kind != "equal" for w in after[a:b]]
    cited = [link.hypothesis for link in explanation.links if link.decisive and link.hypothesis]
    return bool(cited) and all(any(p.start <= at < p.end for at in edits) for p in cited)


def _words_in(text: str, phrase: Phrase) -> list[int]:
    words = enumerate(re.finditer(r"\S+", text))
    return [n for n, word in words if word.start() < phrase.end and word.end() > phrase.start]


def _content_words(side: Span) -> set[int]:
    starts = {token.idx - side.start_char for token in side if token.pos_ in _CONTENT}
    return {n for n, word in enumerate(re.finditer(r"\S+", side.text)) if word.start() in starts}
