"""Words under which a sentence does not assert what it says. All are lemmas."""

from enum import Enum, auto


class Hedge(Enum):
    POSSIBLE = auto()
    REPORTED = auto()
    CONDITIONAL = auto()


def _table(**words: str) -> dict[str, Hedge]:
    return {word: Hedge[kind.upper()] for kind, row in words.items() for word in row.split()}


# Words that hedge the word that they depend on.
MODIFIERS = _table(
    possible="""may might could whether possibly probably perhaps maybe potentially likely unlikely
    presumably possible probable potential suspected suspect proposed propose planned""",
    reported="allegedly reportedly supposedly apparently alleged allege accord",
)
# Words that hedge their complement, and their subject when they are passive.
GOVERNORS = _table(
    possible="""expect plan propose consider intend hope aim want seek try attempt predict forecast
    project anticipate discuss debate explore investigate suspect suggest recommend advise urge ask
    request promise threaten offer seem appear doubt wonder assume fear likely unlikely possible
    unclear unknown uncertain possibility proposal risk suspicion prefer wish motion bid""",
    reported="""say tell claim allege argue insist believe think accuse assert maintain contend
    speculate rumour rumor deny warn allegation""",
)
# Only a clause after these is hedged: "maintain the roof" and "offer a refund" are plain facts.
CLAUSE_ONLY = frozenset(
    """maintain offer appear seem try ask tell claim say assume think warn advise project
    deny""".split()
)
# Nouns that hedge after "under" or "in", as in "under review".
PENDING = frozenset("consideration discussion review doubt question talks negotiation".split())
CONDITIONS = frozenset({"if", "unless", "provided", "providing", "assuming"})
# Further words that show that a claim keeps its source's hedge.
ADMISSIONS = _table(
    possible="""can would should allow permit entitle able right option optional free due schedule
    estimate consideration decide yet future discretion eligible""",
    reported="state report announce add note describe comment complain criticise blame view",
    conditional="if unless when where whenever provided case event condition require need upon",
)


# Verbs whose complement is true if the sentence is: "knew that it rained", "saw him leave".
VERIDICAL_VERBS = frozenset(
    """admit begin confirm continue demonstrate discover establish find finish forget
    get have help keep know learn let make manage notice observe prove realise
    realize recall recognise recognize regret remember reveal see show sit stand
    start stop understand watch be""".split()
)
