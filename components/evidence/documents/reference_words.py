"""Words for following references from one sentence to another."""

from enum import Enum, auto


class Referent(Enum):
    MALE = auto()
    FEMALE = auto()
    THING = auto()
    PLURAL = auto()


def _table(**words: str) -> dict[str, Referent]:
    return {word: Referent[kind.upper()] for kind, row in words.items() for word in row.split()}


PRONOUNS = _table(male="he him his", female="she her", thing="it its", plural="they them their")
GENDERS = _table(
    male="""mr mr. sir lord male man boy father brother son husband uncle king chairman
    spokesman""",
    female="""mrs mrs. ms ms. miss dame lady female woman girl mother sister daughter wife
    aunt queen chairwoman spokeswoman""",
)
PEOPLE = frozenset(GENDERS) | frozenset(
    """dr dr. prof prof. professor patient doctor nurse surgeon child baby student teacher author
    director manager officer minister mayor councillor president senator judge lawyer captain
    detective driver pilot engineer scientist researcher witness victim defendant suspect employee
    executive chief founder owner coach player passenger resident official guard""".split()
)
# A note calls its patient any of these.
ANY_PERSON = frozenset("patient man woman male female boy girl child person".split())
# "The company" and the like stand for a name that came before.
ORGANISATIONS = frozenset("company firm group business organisation organization charity".split())
# These may stand for anything that came before.
GENERAL_NOUNS = ORGANISATIONS | frozenset(
    """deal move decision plan project work study trial device product system tool service drug
    medication treatment procedure vessel vehicle building site event incident change feature
    model library package program programme software app team result figure amount sum
    total""".split()
)
DEMONSTRATIVES = frozenset({"this", "that", "these", "those", "such", "both"})
PLACE_PREPOSITIONS = frozenset({"in", "at", "near", "on", "off"})
LEGAL_FORMS = frozenset("ltd limited inc llc llp plc gmbh corp corporation co ag sa".split())
