"""Pairs of facts or rules that can both hold, against those that cannot.

A person may speak two languages but has one age. NLI corpora call any other value a contradiction.
"""

import random
from collections.abc import Iterator

from ...logic.labels import Gold
from ..corpora.public_corpora import LabelledPair

_VALUES = {
    "person": "the customer, the patient, our guest, the applicant, Amira, Mr Holt, Dana, Felix, "
    "the caller, my neighbour, the author, Professor Lind, the client, the new hire, this user",
    "firm": "Altair, Greenmoor, the bank, the retailer, Castell Group, the startup, the charity, "
    "Harlow Foods, the publisher, the airline, our supplier, the business",
    "system": "the platform, the portal, the controller, the app, the server, the gateway, "
    "the software, the dashboard, the scheduler, the editor, the terminal, the product",
    "staff": "employees, contractors, drivers, nurses, operators, suppliers, tenants, students, "
    "managers, volunteers, auditors, members",
    "city": "Leeds, Porto, Denver, Osaka, Nairobi, Graz, Perth, Quebec, Lima, Oslo",
    "pastime": "chess, opera, cycling, gardening, poetry, sushi, football, horror films, coffee",
    "language": "Spanish, Korean, Arabic, Polish, German, Swahili, Hindi",
    "belonging": "a cat, a bicycle, a brother, two daughters, a piano, a garden, a van, a parrot",
    "ailment": "asthma, diabetes, migraines, hay fever, back pain, insomnia",
    "irritant": "pollen, eggs, penicillin, latex, gluten, bee stings, dairy",
    "goods": "tyres, furniture, phones, insurance, bread, paint, textbooks, shoes",
    "number": "3, 5, 8, 12, 15, 24, 36, 40, 64, 75",
    "age": "19, 23, 31, 38, 44, 52, 67",
    "year": "1968, 1974, 1989, 1995, 2003, 2011, 2018",
    "name": "Owen Clarke, Mei Tanaka, Luis Ortega, Grace Mensah, Karl Weber",
    "format": "XML, JSON, HTML, plain text, Excel, PNG, YAML",
    "record": "invoices, orders, alerts, user profiles, error messages, bookings, routes, "
    "sensor readings, comments, timestamps",
    "channel": "email, SMS, phone, post, chat",
    "browser": "Firefox, Safari, Chrome, Linux, Android, Windows",
    "colour": "red, green, blue, grey, black, white",
    "gear": "gloves, a helmet, a badge, safety boots, goggles, a uniform",
    "paper": "a timesheet, a receipt, an annual report, proof of address, a risk assessment",
    "event": "accidents, outages, conflicts of interest, lost keys, data breaches, delays",
    "room": "the canteen, the gym, the car park, the archive, the roof terrace, the workshop",
    "period": "daily, weekly, monthly, once a year, every quarter",
}
# Each row has a kind of subject, a fact, its denial, and the kind of value. "one" marks a fact that
# allows only one value.
_RELATIONS = """
person many|enjoys _|does not enjoy _|pastime
person many|loves _|does not like _|pastime
person many|dislikes _|has nothing against _|pastime
person many|is interested in _|has no interest in _|pastime
person many|speaks _|does not speak _|language
person many|is learning _|is not learning _|language
person many|has _|does not have _|belonging
person many|suffers from _|does not suffer from _|ailment
person many|reacts badly to _|has no reaction to _|irritant
person many|has an allergy to _|has no allergy to _|irritant
person many|has visited _|has never been to _|city
person many|has friends in _|has no friends in _|city
person many|once worked in _|never worked in _|city
person many|knows _|has never heard of _|name
person many|bought _|did not buy _|goods
person many|can be reached by _|cannot be reached by _|channel
person one|is _ years old|is not _ years old|age
person one|was born in _|was not born in _|year
person one|is a native of _|is not a native of _|city
person one|lives in _|does not live in _|city
person one|is married to _|is not married to _|name
person one|died in _|did not die in _|city
firm many|makes _|does not make _|goods
firm many|stocks _|does not stock _|goods
firm many|imports _|imports no _|goods
firm many|has a branch in _|has no branch in _|city
firm many|built a factory in _|built no factory in _|city
firm many|hired _|did not hire _|name
firm many|won an award in _|won no award in _|year
firm many|accepts orders by _|does not accept orders by _|channel
firm one|is headquartered in _|is not headquartered in _|city
firm one|was founded in _|was not founded in _|year
firm one|has _ employees|does not have _ employees|number
firm one|grew by _% last year|did not grow last year|number
firm one|saw its shares drop _% on Monday|saw its shares rise on Monday|number
firm one|has _ as its chief executive|does not have _ as its chief executive|name
firm one|sells only _|sells no _|goods
system many|shall support _|shall not support _|browser
system many|runs on _|does not run on _|browser
system many|shall import data from _|shall not import data from _|format
system many|must be able to save results as _|must not save results as _|format
system many|shall display _|shall hide all _|record
system many|shall log all _|shall not log any _|record
system many|shall let users search _|shall not let users search _|record
system many|shall let administrators delete _|shall prevent anyone from deleting _|record
system many|must encrypt _|must leave _ unencrypted|record
system many|shall send reminders by _|shall never send reminders by _|channel
system many|shall be translated into _|shall not be translated into _|language
system one|shall start in exactly _ seconds|shall not start in exactly _ seconds|number
system one|shall have a default timeout of _ seconds|shall have no timeout|number
system one|shall use _ as its only file format|shall not use _|format
system one|shall have a _ background|shall not have a _ background|colour
system one|shall lock an account after _ failed logins|shall never lock an account|number
staff many|must wear _|need not wear _|gear
staff many|shall submit _|are not required to submit _|paper
staff many|must report _|must not report _|event
staff many|may use _|are barred from _|room
staff many|must not enter _|may enter _|room
staff many|are offered training in _|are offered no training in _|language
staff one|are paid _|are not paid _|period
staff one|get _ days of leave a year|get no leave|number
staff one|report directly and only to _|do not report to _|name
"""
_ROWS = [line.replace(" ", "|", 1).split("|") for line in _RELATIONS.strip().splitlines()]


def fact_pairs(size: int, rng: random.Random) -> Iterator[LabelledPair]:
    for _ in range(size):
        kind, count, fact, denial, slot = row = rng.choice(_ROWS)
        subject, other_subject = rng.sample(_VALUES[kind].split(", "), 2)
        value, other_value = rng.sample(_VALUES[slot].split(", "), 2)
        *_, unrelated, _, its_slot = rng.choice([r for r in _ROWS if r[0] == kind and r != row])
        rival = Gold.CONTRADICTION if count == "one" else Gold.NEUTRAL
        options = [
            (subject, fact, other_value, rival, 5),
            (subject, denial, value, Gold.CONTRADICTION, 2),
            (subject, denial, other_value, Gold.NEUTRAL, count == "many"),
            (subject, unrelated, rng.choice(_VALUES[its_slot].split(", ")), Gold.NEUTRAL, 1.5),
            # "The bank" and "the business" may be one firm, so only names tell two apart.
            (other_subject, fact, other_value, Gold.NEUTRAL, 4 * other_subject[0].isupper()),
        ]
        who, says, what, gold, _ = rng.choices(options, [option[-1] for option in options])[0]
        texts = f"{subject} {fact.replace('_', value)}.", f"{who} {says.replace('_', what)}."
        first, second = (text[0].upper() + text[1:] for text in texts)
        is_turned = says is not denial or gold is Gold.CONTRADICTION
        yield LabelledPair(
            (second, first) if is_turned and rng.random() < 0.5 else (first, second), gold
        )
