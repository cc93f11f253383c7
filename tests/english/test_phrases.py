import re

import pytest

from spacy_epr.english.syntax.hedges import hedges_over
from spacy_epr.english.syntax.phrases import find_phrases
from spacy_epr.english.syntax.roles import role_of


@pytest.mark.parametrize(
    "marked",
    [
        "[The woman] is [showing off] [her blue dog] [at the playground].",
        "[A man] [could not help] [the child].",
        "There is [a dog] [in the park].",
        "[The dogs] are [asleep].",
        "[It] is.",
        "[?!]",
    ],
)
def test_phrases(english, marked):
    doc = english(re.sub(r"[][]", "", marked))
    assert [phrase.text for phrase in find_phrases(doc[:])] == re.findall(r"\[(.*?)]", marked)


@pytest.mark.parametrize(
    ("sentence", "roles"),
    [
        ("The nurse called the driver.", "subject predicate object"),
        ("The nurse was called by the driver.", "object predicate subject"),
        ("There is a dog in the park.", "subject oblique"),
        ("A man and a woman eat apples.", "subject subject predicate object"),
    ],
)
def test_roles(english, sentence, roles):
    assert [role_of(phrase) for phrase in find_phrases(english(sentence)[:])] == roles.split()


@pytest.mark.parametrize(
    ("sentence", "asserted"),
    [
        ("If the actor left, the show ended.", False),
        ("The judge said that the actor left.", False),
        ("The judge announced that the actor left.", False),
        ("The actor might leave.", False),
        ("The judge knew that the actor left.", True),
        ("Because the actor left, the show ended.", True),
    ],
)
def test_a_clause_under_if_or_said_is_not_asserted(english, sentence, asserted):
    (actor,) = (p for p in find_phrases(english(sentence)[:]) if "actor" in p.text)
    assert any(hedges_over(actor[-1])) is not asserted
