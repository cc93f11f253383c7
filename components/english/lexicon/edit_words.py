"""Word lists for reading the differences between two sentences."""

from .operator_words import phrases

ARTICLES = frozenset({"a", "the"})
WEAK_QUANTIFIERS = frozenset({"some", "several", "many"})

# They add emphasis or hold a sentence together, and do not change when it is true.
FILLERS = frozenset(
    phrases(
        """ever, both, either, also, even, really, actually, indeed, simply, certainly, definitely,
        whatsoever, yet, still, however, then, please, uh, um, oh, yeah, else, currently"""
    )
)

# A fake gun need not be a gun, and whoever almost won did not win.
NON_SUBSECTIVE = frozenset(
    phrases(
        """fake, former, formerly, alleged, allegedly, supposed, supposedly, counterfeit, imitation,
        artificial, pretend, mock, imaginary, fictional, fictitious, toy, ex, non, would, future,
        potential, potentially, possible, possibly, probable, probably, perhaps, maybe, likely,
        apparently, reportedly, presumably, seemingly, hopefully, suspected, according, almost,
        nearly, virtually, half, partly, partially, pseudo, quasi, anti, false, falsely, whether"""
    )
)

# "It is true that it rains" says no more than "It rains".
TRANSPARENT = frozenset({"true", "case", "false", "untrue"})
INCLUDING = frozenset({"including", "even"})
