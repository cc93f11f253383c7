"""Short sources with claims that reuse their words, where only structure tells true from false."""

import random
import re
from collections.abc import Iterator

from ..corpora.claim_corpora import Fault, LabelledText
from ..corpora.written_claims import MARKS, as_source
from .context_templates import CONTEXT_FILLERS, CONTEXT_TEMPLATES
from .layout_templates import LAYOUT_FILLERS, LAYOUT_TEMPLATES

_FILLERS = {
    "name": "Nadia Petrov, Owen Clarke, Mei Tanaka, Luis Ortega, Grace Mensah, Karl Weber, "
    "Sara Haddad",
    "firm": "Norvik, Altair Systems, Greenmoor, Castell Group, Harlow Foods, Vantor, Redfern Ltd",
    "worker": "driver, plumber, guard, cleaner, courier, mechanic, porter, volunteer, cyclist",
    "people": "Members, Students, Employees, Guests, Subscribers, Drivers, Residents, Suppliers",
    "item": "lamp, desk, printer, jacket, heater, router, blender, monitor, bicycle, camera",
    "place": "hotel, stadium, factory, museum, clinic, warehouse, ferry, theatre, pipeline",
    "city": "Leeds, Porto, Denver, Osaka, Nairobi, Graz, Perth, Quebec",
    "done": "designed, sold, insured, inspected, managed, funded, leased, repaired, founded, "
    "cleaned",
    "month": "January, February, April, June, August, September, October, December",
    "period": "hour, day, week, month, quarter, year",
    "right": "receive a discount, can use the gym, get free delivery, may work from home, "
    "keep their deposit, are paid a bonus, can cancel for free, have access to the archive",
    "condition": "they register in advance, their account is active, a manager approves, "
    "they show a valid card, the invoice is settled, they give written notice",
    "obstacle": "they are on probation, the account is overdue, the offer has expired, "
    "they have broken the rules, stock runs out",
    "given": "if, only if, provided that, as long as, so long as, on condition that, only when",
    "unless": "unless, except when, except where",
    "duty": "pay a fee, submit a report, get a voucher, attend a briefing, receive a statement",
    "mishap": "cut his hand, lost his keys, hurt his back, missed his shift, damaged his van",
    "cause": "slipped on the stairs, tripped over a cable, left the depot, crossed the yard",
    "blow": "ban, refusal, failure, lack of rain, absence of staff, denial",
    "felt": "angered, surprised, worried, delayed, disappointed",
    "extra": "optional, banned, faulty, excluded, unused, non-standard",
    "measure": "Sales, Costs, Exports, Wages, Rents, Emissions",
    "moved": "rose, fell, increased, dropped",
    "feature": "parking, delivery, breakfast, insurance, heating, storage, training",
    "number": ", ".join(map(str, range(3, 98))),
}

# A source, then claims. + is supported, - contradicted, ? neutral and ! either. [] marks the fault.
_TEMPLATES = """
The {item1} costs ${number1}. The {item2} costs ${number2}. Both are made in {city1}.
+ The {item2} costs ${number2}.
+ The price of the {item1} is ${number1}.
- The {item2} costs [${number1}].
- The price of the {item1} is [${number2}].

The {place1} opened in {month1}. In {month2}, {firm1} hired {number1} people to work there.
+ {firm1} hired {number1} people in {month2}.
! {firm1} hired {number1} people in [{month1}].
+ The {place1} was opened in {month1}.
! The {place1} was opened in [{month2}].

{name1} works in {city1} and earns {number1} euros an hour. {name2} works in {city2}.
+ {name2} has a job in {city2}.
! {name2} has a job in [{city1}].
? [{name2}] earns {number1} euros an hour.
+ {name1} is paid {number1} euros an hour.

{people1} {right1} {given1} {condition1}.
? {people1} [{right1}].
! {people1} [always] {right1}.
+ {people1} {right1} {given1} {condition1}.
+ {people1} {right1} if {condition1}.

{people1} {right1} {unless1} {obstacle1}. {people2} {right2}.
! {people1} [always] {right1}.
! {people1} {right1} [in all cases].
+ {people2} {right2}.
+ Unless {obstacle1}, {people1} {right1}.

{people1} {duty1} every {period1}.
! {people1} {duty1} every [{period2}].
+ {people1} {duty1} each {period1}.

{firm1} charges {number1} pounds for each {period1} of storage.
! {firm1} charges {number1} pounds for each [{period2}] of storage.
+ Storage at {firm1} is charged by the {period1}.

{name1} runs the {place1}. A {worker1} {mishap1} when he {cause1}.
! [{name1}] {cause1}.
+ A {worker1} {cause1}.
+ The {place1} is run by {name1}.
! A [{worker1}] runs the {place1}.

{name1} joined {firm1} in {month1}. She now leads the office in {city1}. {name2} has retired.
+ {name1} leads the office in {city1}.
! [{name2}] leads the office in {city1}.

{name1}, {name2} and {name3} sold {number1}, {number2} and {number3} tickets, respectively.
+ {name2} sold {number2} tickets.
+ {name1} sold {number1} tickets.
+ {name3} sold {number3} tickets.
- {name2} sold [{number1}] tickets.
- {name1} sold [{number3}] tickets.
- {name3} sold [{number2}] tickets.

The {item1} and the {item2} weigh {number1} kg and {number2} kg, respectively.
+ The {item2} weighs {number2} kg.
- The {item2} weighs [{number1} kg].
+ The {item1} weighs {number1} kg.
- The {item1} weighs [{number2} kg].

The {place1} in {city1}, {done1} by {firm1}, closed in {month1}.
? The {place1} was [{done2}] by {firm1}.
+ The {place1} was {done1} by {firm1}.
? {firm1} [{done3}] the {place1}.
+ {firm1} {done1} the {place1}.

The {blow1} {felt1} the {worker1}. The {extra1} {item1} weighs {number1} kg.
+ The {worker1} was {felt1}.
+ The {item1} weighs {number1} kg.
- The {worker1} was [not] {felt1}.
- The {item1} weighs [{number2} kg].

{measure1} {moved1} by {number1}% in {month1}, while {measure2} {moved2} to {number2}%.
+ {measure1} {moved1} by {number1}%.
! {measure1} {moved1} [to] {number1}%.
+ {measure2} {moved2} to {number2}%.
! {measure2} {moved2} [by] {number2}%.

{name1} accused {name2} of fraud. {firm1} has not decided whether the {place1} will close.
+ {name2} was accused of fraud.
! [{name2}] accused [{name1}] of fraud.
? The {place1} [will] close.
+ {name1} made an accusation against {name2}.

The {place1} is in {city1}. Has {feature1}: No. Has {feature2}: Yes.
- The {place1} [has {feature1}].
+ The {place1} has {feature2}.
+ The {place1} has no {feature1}.
- The {place1} has [no] {feature2}.
"""
_KINDS = {"templates": _TEMPLATES, "layouts": LAYOUT_TEMPLATES, "situations": CONTEXT_TEMPLATES}


def template_claims(rounds: range) -> Iterator[LabelledText]:
    """Claims from every template, filled with new words in each round."""
    for corpus, templates in _KINDS.items():
        for block in templates.split("\n\n"):
            source, *claims = block.strip().splitlines()
            for number in rounds:
                rng = random.Random(f"{source}{number}")
                words = {
                    f"{slot}{place}": word
                    for slot, options in (_FILLERS | LAYOUT_FILLERS | CONTEXT_FILLERS).items()
                    for place, word in enumerate(rng.sample(options.split(", "), 3), 1)
                }
                group = f"{source}/{number}"
                given = as_source(_filled(source, words))
                for claim in claims:
                    question, _, answer = _filled(claim[2:], words).rpartition(" → ")
                    parts, gold = re.split(r"[\[\]]", answer), MARKS[claim[0]]
                    ends = [len("".join(parts[:count])) for count in range(1, len(parts))]
                    faults = tuple(
                        Fault(*at, gold) for at in zip(ends[::2], ends[1::2], strict=True)
                    )
                    yield LabelledText(
                        corpus, group, given, "".join(parts), gold, faults, question or None
                    )


def _filled(template: str, words: dict[str, str]) -> str:
    """Fill a template's slots. A capitalised slot gets a capitalised word."""
    capitals = {slot.capitalize(): word[0].upper() + word[1:] for slot, word in words.items()}
    return template.format_map(words | capitals).replace("¶", "\n")
