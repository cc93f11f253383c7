"""Pairs of rules: one rule in two wordings, two that clash, and two for different cases."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from ...logic.labels import Gold
from ..corpora.public_corpora import LabelledPair

# Two parties, then what one does. "/" parts wordings, and "_" stands for the other party.
_DEEDS = """
the landlord|the tenant|notify _ of any damage/inform _ of any damage/tell _ about any damage
the seller|the buyer|reimburse _ for shipping/pay _ back for shipping/cover the shipping costs of _
the vendor|the client|indemnify _/hold _ harmless
the agency|the publisher|send _ a written report/give _ a report in writing/report to _ in writing
the lender|the borrower|obtain the consent of _/get approval from _
the carrier|the shipper|return the goods to _/hand the goods back to _
the host|the guest|cancel the booking/call off the reservation
the franchisee|the franchisor|terminate the agreement/end the contract
the operator|the inspector|keep a copy of the logs/retain a copy of the logs
the consultant|the company|disclose the results/reveal the results/make the results known
the reseller|the maker|modify the product/alter the product/make changes to the product
the author|the editor|sublicense the work/grant sublicences for the work
the gateway|the client app|forward each request to _/pass every request on to _
the scheduler|the controller|display the current status/show the present status
the service|the admin console|delete expired sessions/remove sessions that have expired
nurses|doctors|sign the chart/put their signature on the chart
drivers|dispatchers|report faults to _/let _ know about faults
students|tutors|use the lab equipment/make use of the laboratory equipment
members|trustees|attend the annual meeting/be present at the yearly meeting
managers|assistants|approve purchases/sign off on purchases
"""
_ROWS = [line.split("|") for line in _DEEDS.strip().splitlines()]
# "%" is "is" or "are".
_FORCES = {
    "must": "must/shall/% required to/% obliged to",
    "may": "may/% allowed to/% permitted to/% entitled to/% free to",
    "never": "must not/shall not/may not/% not allowed to/% forbidden to/shall never",
    "need not": "need not/% not required to/% under no obligation to",
    "should": "should/ought to/% encouraged to",
    "try": "shall use reasonable efforts to/must try to/shall endeavour to",
}
_CLASHES = [("must", "never"), ("may", "never"), ("must", "need not"), ("should", "never")]
_WEAKER = [("should", "must"), ("may", "must"), ("try", "must"), ("need not", "never")]
_DEADLINES = "within {} days/in no more than {} days/at most {} days later"
# Cases that exclude each other, as a heading and as a phrase.
_CASES = """
Basic plan/on the Basic plan|Premium plan/on the Premium plan|Pro/on the Pro plan
Standard/under standard terms|Enterprise/under enterprise terms|Trial/during a trial
Domestic orders/for domestic orders|International orders/for international orders
Germany/in Germany|Canada/in Canada|Japan/in Japan
Weekdays/on weekdays|Weekends/at weekends
Production/in production|Staging/in staging|Development/in development
New customers/for new customers|Existing customers/for existing customers
Before launch/before launch|After launch/after launch
Residential/at residential sites|Commercial/at commercial sites
Tier 1/in tier 1|Tier 2/in tier 2|Tier 3/in tier 3
Summer/in summer|Winter/in winter
Minor incidents/after a minor incident|Major incidents/after a major incident
"""
_RIVALS = [[case.split("/") for case in line.split("|")] for line in _CASES.strip().splitlines()]
# Headings that only sort rules by subject, so that rules under any two can clash.
_SUBJECTS = """General, Security, Operations, Compliance, Obligations, Miscellaneous, Requirements,
Other terms, Records, Reporting, Part B, Appendix, Procedures, Responsibilities, Privacy, Conduct"""
_HEADINGS = [heading.strip() for heading in _SUBJECTS.split(",")]
_SETTINGS = """Refunds take {} days/Backups are kept for {} days/The notice period is {} weeks/\
{} days/The fee is ${}/Sessions expire after {} minutes/Up to {} users/\
Replies are due in {} hours"""


class _Rule(NamedTuple):
    party: str
    other: str
    deed: str
    force: str
    days: int | None
    heading: str = ""
    case: str = ""

    def worded(self, rng: random.Random) -> str:
        def pick(wordings: str) -> str:
            return rng.choice(wordings.split("/"))

        force = pick(_FORCES[self.force]).replace("%", "are" if self.party[-1] == "s" else "is")
        deadline = pick(_DEADLINES).format(self.days) if self.days else ""
        words = [self.party, force, pick(self.deed).replace("_", self.other), deadline]
        words = (
            [f"{self.case},", *words] if self.case and rng.random() < 0.5 else [*words, self.case]
        )
        text = " ".join(filter(None, words))
        return f"{self.heading}: " * bool(self.heading) + f"{text[0].upper()}{text[1:]}."


def rule_pairs(size: int, rng: random.Random) -> Iterator[LabelledPair]:
    for _ in range(size):
        if rng.random() < 0.15:
            yield _settings(rng)
        else:
            first, second, gold = _two_rules(rng)
            yield LabelledPair((first.worded(rng), second.worded(rng)), gold)


def _settings(rng: random.Random) -> LabelledPair:
    """One setting with two values, under two headings."""
    setting = rng.choice(_SETTINGS.split("/"))
    cases = [heading for heading, _ in rng.sample(rng.choice(_RIVALS), 2)]
    options = [(cases, Gold.NEUTRAL)] * 3 + [(cases[:1] * 2, Gold.CONTRADICTION)]
    options += [(rng.sample(_HEADINGS, 2), Gold.CONTRADICTION)] * 2 * (len(setting.split()) > 2)
    headings, gold = rng.choice(options)
    first, second = (
        f"{heading}: {setting.format(value)}."
        for heading, value in zip(headings, rng.sample(range(2, 100), 2), strict=True)
    )
    return LabelledPair((first, second), gold)


def _two_rules(rng: random.Random) -> tuple[_Rule, _Rule, Gold]:
    *parties, deed = rng.choice(_ROWS)
    party, other = rng.sample(parties, 2)
    force = rng.choice(["must", "must", *_FORCES])
    days = rng.choice([None, rng.randint(2, 90)]) if force == "must" else None
    rule = _Rule(party, other, deed, force, days)
    one, two = (rule._replace(force=f, days=None) for f in rng.sample(rng.choice(_CLASHES), 2))
    weak, strong = (one._replace(force=each) for each in rng.choice(_WEAKER))
    (heading, case), (rival_heading, rival_case) = rng.sample(rng.choice(_RIVALS), 2)
    subjects = rng.sample(_HEADINGS, 2)
    swapped = rule._replace(party=other, other=party)
    options = [
        (rule, rule, Gold.ENTAILMENT, 5),
        (rule._replace(case=case), rule._replace(case=case), Gold.ENTAILMENT, 1),
        (rule._replace(heading=heading), rule._replace(case=case), Gold.ENTAILMENT, 1),
        (weak, strong, Gold.NOT_ENTAILMENT, 2),
        (rule, swapped, Gold.NOT_ENTAILMENT, 2),
        (one, two, Gold.CONTRADICTION, 1),
        (one, two._replace(case=case), Gold.CONTRADICTION, 1),
        (one._replace(case=case), two, Gold.CONTRADICTION, 1),
        (one._replace(heading=heading), two._replace(heading=heading), Gold.CONTRADICTION, 1),
        (
            one._replace(heading=subjects[0]),
            two._replace(heading=subjects[1]),
            Gold.CONTRADICTION,
            2,
        ),
        (one._replace(heading=heading), two._replace(heading=rival_heading), Gold.NEUTRAL, 2),
        (one._replace(case=case), two._replace(case=rival_case), Gold.NEUTRAL, 2),
        (one, two._replace(party=other, other=party), Gold.NEUTRAL, "_" not in deed),
    ]
    first, second, gold, _ = rng.choices(options, [option[-1] for option in options])[0]
    return first, second, gold


# Two rules for a subject: the first sets a floor, and the second a value or a ceiling.
_LIMITS = """
Invoices/Camera footage/Call recordings/Medical files/Chat transcripts/Job applications/Snapshots\
|days/months/years|# must be kept for at least _/# shall be retained for _/We store # for _\
/# must stay available for _|# shall be erased after _/# must be purged within _\
/# must not be stored for more than _/We delete # after _/# must be destroyed _ after creation
Usernames/PINs/Passphrases/Product titles|characters|# must have at least _/# need _ or more\
/# shall be no shorter than _|# are limited to _/# must not exceed _/The field for # holds at most _
Uploads/Attachments/Exports|MB/GB|The system shall accept # of _/Users can send # as large as _\
|# over _ shall be rejected/# are capped at _/The maximum size of # is _
Rentals/Breaks/Internships/Probation periods|days/weeks|# last at least _/The minimum for # is _\
|# may not run longer than _/# end after _ at the latest
Meetings/Panels/Classes/Tours|people|# require at least _/# cannot go ahead with fewer than _\
|# are restricted to _/No more than _ may take part in #
Drivers/Volunteers/Trainees/Guards|hours a week|# must work at least _/# are scheduled for _\
|# must not work more than _/# may work up to _
"""
_LONGER = {"days": "years", "months": "years", "MB": "GB"}


def limit_pairs(size: int, rng: random.Random) -> Iterator[LabelledPair]:
    """Pairs of a minimum and a maximum. They conflict if one subject's minimum is the larger."""
    rows = [[part.split("/") for part in line.split("|")] for line in _LIMITS.strip().splitlines()]
    for _ in range(size):
        subjects, units, floors, ceilings = rng.choice(rows)
        unit, low = rng.choice(units), rng.randint(2, 30)
        amounts = [f"{low} {unit}", f"{rng.randint(low + 2, 4 * low + 2)} {unit}"]
        if _LONGER.get(unit) in units and rng.random() < 0.5:
            amounts[1] = f"{rng.randint(3, 9)} {_LONGER[unit]}"
        clashes, is_one = rng.random() < 0.65, rng.random() < 0.8
        named = rng.sample(subjects, 2)
        texts = [
            f"{rng.choice(wordings)}.".replace("_", amount).replace("#", subject.lower())
            for wordings, amount, subject in zip(
                (floors, ceilings),
                amounts[::-1] if clashes else amounts,
                named[:1] * 2 if is_one else named,
                strict=True,
            )
        ]
        first, second = (text[0].upper() + text[1:] for text in rng.sample(texts, 2))
        gold = Gold.CONTRADICTION if clashes and is_one else Gold.NEUTRAL
        yield LabelledPair((first, second), gold)
