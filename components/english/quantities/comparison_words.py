"""Words that say which way two figures differ, and which of them came first."""


def _signed(plus: str, minus: str) -> dict[str, int]:
    return dict.fromkeys(plus.split(), 1) | dict.fromkeys(minus.split(), -1)


# Words of change by lemma: +1 for up and -1 for down.
CHANGES = _signed(
    "rise increase grow growth climb gain jump surge raise expand soar up",
    "fall decrease decline drop shrink reduce reduction lower cut dip plunge lose down",
)
# Comparatives by lower-case form: +1 for more and -1 for less.
COMPARATIVES = _signed(
    "more higher larger greater bigger longer heavier older taller wider warmer hotter deeper",
    "less fewer lower smaller shorter lighter younger narrower colder cooler cheaper",
)
# By lemma: "a rise of 5%" and "a 5% rise" give the size of a change.
CHANGE_NOUNS = frozenset(CHANGES) | frozenset(
    "boost change difference extension hike improvement leap rebound slump spike warming".split()
)
# By lemma: words after which a figure is where a change starts or ends, or its size.
MOVEMENTS = CHANGE_NOUNS | frozenset(
    """accelerate adjust advance appreciate contract cool decelerate deepen depreciate deteriorate
    differ dive ease edge extend heat improve lengthen lift narrow plummet rally recover revise
    shift shorten sink slash slide slip slow strengthen swell tighten trim tumble warm weaken widen
    worsen""".split()
)
# Beside one of these, a temperature may be a difference.
DIFFERENCES = MOVEMENTS | frozenset(
    """above accuracy accurate anomaly apart below delta deviation error exceed fluctuate
    fluctuation gap gradient margin offset range spread swing than tolerance variation vary
    within""".split()
)
# One of these may stand for a minus sign: "lost 4%" is "returned -4%".
NEGATIVES = frozenset(
    "below debt deficit loss negative overdraft overdraw overdrawn owe shortfall under".split()
) | {word for word, sign in CHANGES.items() if sign < 0}
# Verbs after which "over 30 years" means "during 30 years".
SPREADING = frozenset(
    """accrue accumulate administer amortise amortize collect conduct deliver distribute divide
    evolve finance happen infuse occur pay payable phase recoup repay repayable scatter split spread
    stagger unfold vest""".split()
)
# Verbs after which "over 30 years" means "more than 30 years".
LASTING = frozenset("age be have last live need require serve spend take wait".split())
# Words for better (+1) and worse (-1). Whether that is up or down depends on what is measured.
JUDGEMENTS = _signed("improve improvement better", "worsen deteriorate worse")
GOOD_WHEN_HIGH = _signed(
    """saturation accuracy revenue profit sale earning income margin throughput uptime availability
    survival satisfaction efficiency yield attendance productivity recall precision punctuality
    coverage turnout retention reliability capacity speed performance literacy""",
    """latency error cost mortality pain delay loss debt deficit unemployment defect failure
    complaint fever downtime wait waiting crime emission pollution churn injury accident""",
)
MULTIPLES = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4, "halve": 0.5}
SPEEDS = _signed("faster quicker", "slower")
# "More" before any other adjective is no claim about the figures themselves.
AMOUNT_ADJECTIVES = frozenset({"expensive", "costly", "common", "frequent", "numerous"})

# Words that mark a figure as the later one (+1) or the earlier one (-1).
TIMES = _signed(
    """discharge after afterwards now this today currently current later latest end finally
    follow new""",
    """admission arrival baseline before initially previously previous originally start beginning
    last earlier ago prior old""",
)
BEFORE_EARLIER_FIGURE = frozenset({"from", "compared", "against", "versus", "vs", "vs."})
# Words that separate one figure's words from the next one's, the strongest first.
SEPARATORS = (
    frozenset({".", ";", "while", "whereas", "but", "compared", "against", "versus", "than"}),
    frozenset({"and"}),
    frozenset({",", "("}),
    frozenset({"to", "from"}),
)
# Words that a comparison may use without the premise having them.
FILLERS = frozenset(
    "go come become over time period level rate number amount figure total overall".split()
)
