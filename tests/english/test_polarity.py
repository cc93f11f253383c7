"""Gold marks are inline: word↓ is downward, word= is flat, word↑ is upward, the rest unchecked."""

import re

import pytest

from spacy_epr.english.operators.polarity import token_contexts
from spacy_epr.logic.natlog.relations import Context, polarity

MARKS = {"↑": "up", "↓": "down", "=": "flat"}

CASES = """
The man↑ does not own↓ a dog↓.
The man↑ did n't own↓ a dog↓ .
the man↑ doesnt own↓ a dog↓
The man↑ doesn’t own↓ a dog↓!
She↑ never kissed↓ a frog↓.
He hardly eats↓ meat↓.
No dogs↓ bark↓.
Nobody in the village↓ owns↓ a car↓.
No one↑ likes↓ rain↓.
He↑ kissed↓ no woman↓.
There are no birds↓ in this forest↓.
Neither commissioner↓ spends↓ time at home↓.
Neither cats↓ nor dogs↓ eat↓ grass↓.
She↑ likes↓ neither tea↓ nor coffee↓.
None of the students↓ passed↓ the exam↓.
All dogs↓ bark↑.
All animals↓ run↑
Every dog↓ barks↑.
every tall↓ man↓ from Japan↓ who sings↓ the blues↓ ran↑ quickly↑
Each student↓ in the class↓ read↑ a book↑.
All of the cats↓ sleep↑ on beds↑.
She↑ read↑ every book↓ about birds↓.
Everyone who owns↓ a dog↓ is happy↑.
Not all birds↑ fly↓.
Not every student↑ passed↓ the exam↓.
Some dogs↑ bark↑.
Some dogs↑ do not bark↓.
A few dogs↑ chased↑ cats↑.
Few dogs↓ chased↓ cats↓.
Not many campers↓ caught↓ a cold↓.
Most dogs= chase↑ cats↑.
At most three dogs↓ chased↓ cats↓.
At least three dogs↑ chased↑ cats↑.
Fewer than ten people↓ came↓.
Less than five of the children↓ ate↓ candy↓.
More than ten people↑ came↑.
No more than five people↓ came↓.
No fewer than five people↑ came↑.
Three or fewer people↓ came↓.
Exactly three dogs= chased= cats=.
Only five campers= caught= a cold=.
Only doctors= prescribe↓ drugs↓.
Any student↓ can solve↑ this problem↑.
He did not eat↓ any meat↓.
If it rains↓, we stay↑ at home↑.
If you own↓ a dog↓ you need↑ a licence↑.
If every guest↑ leaves↓ some room↑ is free↑.
If no guest↑ leaves↑ every room↓ is taken↑.
If every guest↑ leaves↓ the hotel↓ some room↑ is free↑.
If no guest↑ complained↑, some managers↑ relaxed↑.
If you buy pears↓, plums↓ or figs↓, we pay↑.
If only two guests= come=, we leave↑.
We stay↑ at home↑ if it rains↓.
We do not go↓ out if it rains↓.
If he does not own↑ a dog↑, he is sad↑.
We go↑ out unless it rains↑.
You may enter↑ only if you have a ticket↑.
I wonder if he owns= a dog=.
He left↑ without a coat↓.
A man↑ without a hat↓ is running↑ in a park↑.
Without water↓, plants↑ die↑.
All staff↓ except interns↓ receive↑ a laptop↑.
He is taller than any student↓.
She runs faster↑ than a horse↓.
Fewer cars↓ than bikes↑ arrived=.
More cars↑ than red bikes↓ arrived= today=.
She drinks= less coffee↓ than tea↑.
He↑ owns= more cars= than Tom↓.
More people= came= than we expected.
He is more careful↑ than any student↓.
He is too tired↑ to run↓.
The tallest man= in the room= left↑.
He↑ refused to eat↓ meat↓.
She↑ denied stealing↓ a car↓.
They↑ failed to find↓ a doctor↓.
He failed the test↑.
I↑ doubt that he owns↓ a dog↓.
The law↑ forbids smoking↓ in parks↓.
Dogs↓ are prohibited.
He never lacked money↑.
He did not refuse to eat↑ meat↑.
No alien↓ died↓ without eating↑ pork↑.
It is not true that Betty does not live↑ in Berlin↑.
Every alien↓ who did not drink↑ coke↑ is hairy↑.
Every dog↓ that chased↑ no cats↑ slept↑.
No dog↓ that chased↓ every cat↑ slept↓.
No dogs↓ which no cats↑ chased↑ ran↓.
Some dogs↑ that all cats↓ that no birds↑ saw↑ chased↑ ran↑.
All dogs↓ that bit↑ no cats↑ that chased↑ some birds↑ ran↑.
None of the sopranos↓ sang↑ with fewer than three of the tenors↑.
A man↑ not wearing↓ a hat↓ is riding↑ a horse↑.
People↑ with no shoes↓ are walking↑ on a beach↑.
He does not eat meat↓, but she eats fish↑.
He does not eat meat↓ and she eats fish↑.
He did not eat↓ and went home↑.
The boys did not pass↓ the exam↓ or moved↑.
Some children↑ who laughed↑ neither kissed↓ Mary nor failed↓.
The doctors touched most hungry surgeons=.
He did not come↓ because he had a cold↑.
He has no dog↓. She has a cat↑.
No, he owns↑ a dog↑.
He not only owns↑ a dog↑ but walks it.
They all own↑ dogs↑.
They like each other in the morning↑.
It is a no-fly zone↑.
Employees↓ must wear↑ a badge↑.
The tenant↑ must not keep↓ pets↓.
Visitors↓ are prohibited from taking↓ photos↓.
Guests↓ need not bring↓ food↓.
Under no circumstances may staff share↓ passwords↓.
"""


@pytest.mark.parametrize("marked", CASES.strip().splitlines())
def test_marks(english, marked):
    doc = english(re.sub("[↑↓=]", "", marked))
    found = {
        token.idx + len(token): polarity(contexts).value
        for token, contexts in zip(doc, token_contexts(doc), strict=True)
    }
    gold = {m.start() - n: MARKS[m[0]] for n, m in enumerate(re.finditer("[↑↓=]", marked))}
    assert {end: found[end] for end in gold} == gold


def test_contexts_are_innermost_first(english):
    doc = english("Every student did not pass.")
    assert token_contexts(doc)[4] == (Context.NOT, Context.ALL_SCOPE)
