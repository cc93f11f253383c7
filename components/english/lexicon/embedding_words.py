"""Words that decide whether a subordinate clause is asserted."""

# Their complement is true if the sentence is: "knew that it rained", "saw him leave".
VERIDICAL_VERBS = frozenset(
    """admit begin confirm continue demonstrate discover establish find finish forget
    get have help keep know learn let make manage notice observe prove realise
    realize recall recognise recognize regret remember reveal see show sit stand
    start stop understand watch be""".split()
)
