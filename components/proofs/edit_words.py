"""Word lists for reading the differences between two sentences."""

from ..english.lexicon.operator_words import phrases

ARTICLES = frozenset({"a", "the"})
WEAK_QUANTIFIERS = frozenset({"some", "several", "many"})

# Words that add emphasis or hold a sentence together, and do not change when it is true.
FILLERS = frozenset(
    phrases(
        """ever, both, either, also, even, really, actually, indeed, simply, certainly, definitely,
        whatsoever, yet, still, however, then, please, uh, um, oh, yeah, else, currently"""
    )
)

# Modifiers that cannot be dropped safely: a fake gun need not be a gun, and whoever almost won did
# not win.
NON_SUBSECTIVE = frozenset(
    phrases(
        """fake, former, formerly, alleged, allegedly, supposed, supposedly, counterfeit, imitation,
        artificial, pretend, mock, imaginary, fictional, fictitious, toy, ex, non, would, future,
        potential, potentially, possible, possibly, probable, probably, perhaps, maybe, likely,
        apparently, reportedly, presumably, seemingly, hopefully, suspected, according, almost,
        nearly, virtually, half, partly, partially, pseudo, quasi, anti, false, falsely, whether,
        vice, deputy"""
    )
)


def _pairs(text: str) -> frozenset[frozenset[str]]:
    return frozenset(frozenset(pair.split()) for pair in phrases(text))


# Opposites with no middle ground: whatever is not the one is the other.
COMPLEMENTARY = _pairs(
    """pass fail, succeed fail, alive dead, awake asleep, present absent, open closed, open shut,
    true false, correct incorrect, valid invalid, legal illegal, lawful unlawful, guilty innocent,
    possible impossible, available unavailable, complete incomplete, visible invisible,
    enabled disabled, locked unlocked, online offline, mandatory optional"""
)
# Verbs for one event as seen by its two parties. The relation head takes some for near synonyms.
CONVERSES = _pairs(
    """lend borrow, buy sell, send receive, give receive, import export, upload download,
    precede follow, teach learn"""
)
# With these, "A and B" names a pair, and what holds of it need not hold of A.
COLLECTIVE_MARKERS = frozenset(phrases("between, together, respectively, combined, jointly"))
LATER_ORDINALS = frozenset(
    phrases("second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, next")
)

# Words that only affirm or deny a clause: "It is true that it rains" says no more than "It rains".
TRANSPARENT = frozenset({"true", "case", "false", "untrue"})
WIDEST_NOUNS = frozenset({"people", "person", "user"})
INCLUDING = frozenset({"including", "even"})
