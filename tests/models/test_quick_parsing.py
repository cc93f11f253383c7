import spacy

from spacy_epr.models.parser import PARSER, forgetful_parser

COLUMNS = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]
# Rules of two words, rules about arcs, white space, and words that come back in another use.
TEXTS = [
    "There is a can, and I can see that there is more.",
    "We're gonna go, y'all: let's say it ain't so.",
    "Someone  has\nleft the geese and the better leaves.",
    "She has left, as he leaves no more than that.",
    "",
]


def test_parses_are_spacys_own():
    published = spacy.load(PARSER, exclude=["ner", "senter"])
    expected = [doc.to_array(COLUMNS).tolist() for doc in published.pipe(TEXTS)]
    for _ in range(2):
        with forgetful_parser(PARSER) as parser:
            assert [doc.to_array(COLUMNS).tolist() for doc in parser.pipe(TEXTS)] == expected
