"""Words that matter when a claim is laid beside its evidence."""

from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Lemmas that frame a statement without adding matter to it.
FRAME_WORDS = _words(
    """allow permit require oblige obligate entitle able need prohibit forbid responsible
    responsibility take make give go come use include happen occur place part total overall
    currently later kind type thing way amount number level person people"""
)
WORDS_FOR_TWO = _words("twice both pair")
LIMITS = _words("maximum minimum limit cap ceiling deadline")
EXCEPTIONS = _words("without unless until except")


class Strength(NamedTuple):
    """A claim overstates where it has a `strong` word and the source has a `weak` one.

    With no weak words, the source's silence is enough. An `equal` word in the source is support.
    """

    strong: frozenset[str]
    weak: frozenset[str]
    equal: frozenset[str]


STRENGTHS = (
    Strength(
        _words("all every each always everyone"),
        _words("some most many several few often usually sometimes mostly"),
        _words("any whenever entire whole unanimously"),
    ),
    Strength(
        _words("only solely exclusively"),
        frozenset(),
        EXCEPTIONS | _words("just alone sole limited no not"),
    ),
    Strength(
        _words("must shall required mandatory"),
        _words("should recommended encouraged advised"),
        _words("need needs requires"),
    ),
)
