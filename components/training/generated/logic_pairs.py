"""Generated pairs whose label follows from the logic of their template, for the proof gate."""

import random
from collections.abc import Iterator

from ...logic.labels import Gold
from ..corpora.public_corpora import LabelledPair

_E, _C, _N = Gold.ENTAILMENT, Gold.CONTRADICTION, Gold.NEUTRAL
UP, DOWN, FLAT = 1, -1, 0


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(a.strip(), b.strip()) for a, b in (each.split("<") for each in text.split(","))]


# In each pair, the first is a kind of the second.
_AGENTS = _pairs(
    """surgeons < doctors, violinists < musicians, sailors < people, toddlers < children,
    sprinters < athletes, novelists < writers, uncles < relatives, plumbers < workers,
    sculptors < artists, colonels < officers, chemists < scientists, waiters < employees"""
)
_THINGS = _pairs(
    """tulips < flowers, lemons < fruit, hammers < tools, trucks < vehicles, novels < books,
    sofas < furniture, flutes < instruments, jackets < clothes, carrots < vegetables,
    oaks < trees, canoes < boats, rubies < gems, trout < fish, boots < shoes"""
)
_RARE_AGENTS = "actuaries ferrymen beekeepers radiologists oboists stevedores".split()
_RARE_THINGS = _pairs(
    """espresso < coffee, kayaks < boats, stilettos < shoes, brie < cheese, merlot < wine,
    paperbacks < books, hatchbacks < cars, dahlias < plants, fedoras < hats"""
)
_DEEDS = ["went home", "made a complaint", "took the night train"]
_BYSTANDERS = ["neighbours", "tourists", "voters", "parents"]  # Any agent may be one, or not.
_UNRELATED, _WITHOUT_ANY = 0.15, 0.3
_VERBS = _pairs("bought < buy, sold < sell, found < find, wanted < want, ordered < order")
_ADJECTIVES = "young tall tired French famous local wealthy nervous".split()
_QUALITIES = "cheap old heavy imported beautiful expensive small".split()
_RELATIVES = ["who live abroad", "from the village", "that we met", "with a licence"]
_CIRCUMSTANCES = ["last year", "at the market", "quickly", "for the party", "in the morning"]
_OPENINGS = ["", "", "", "Last winter, ", "In our town ", "During the long strike of that year, "]
_ENDINGS = ["", "", "", " because the prices were falling", " before the shop on the corner closed"]

# Sentence frames, each with its monotonicity in the agents and in what they did.
_FRAMES = [
    ("all {agents} {did} {things}", DOWN, UP),
    ("no {agents} {did} {things}", DOWN, DOWN),
    ("none of the {agents} {did} any {things}", DOWN, DOWN),
    ("few {agents} {did} {things}", DOWN, DOWN),
    ("at most {count} {agents} {did} {things}", DOWN, DOWN),
    ("fewer than {count} {agents} {did} any {things}", DOWN, DOWN),
    ("at least {count} {agents} {did} {things}", UP, UP),
    ("some {agents} {did} {things}", UP, UP),
    ("exactly {count} {agents} {did} {things}", FLAT, FLAT),
    ("most {agents} {did} {things}", FLAT, UP),
    ("no less than {count} {agents} {did} {things}", UP, UP),
    ("not all {agents} {did} {things}", UP, DOWN),
    ("some {agents} did not {do} any {things}", UP, DOWN),
    ("several {agents} never {did} {things}", UP, DOWN),
    ("some {agents} refused to {do} {things}", UP, DOWN),
    ("some {agents} left without any {things}", UP, DOWN),
    ("we will be glad if any {agents} {do} {things}", DOWN, DOWN),
    ("there are no {agents} who {did} {things}", DOWN, DOWN),
    ("I don't know any {agents} who {did} {things}", DOWN, DOWN),
    ("the manager did not give the {agents} any {things}", DOWN, DOWN),
    ("he doubts that any {agents} {did} {things}", DOWN, DOWN),
    ("no {agents} left without {things}", DOWN, UP),
]

# A frame, then rows of two fillers, with _ for a space, and the label of the pair that they make.
_OPERATORS = {
    "{x} {agents} {did} {things}": """
        all some e; some all n; all no c; no some c; some no c; most all n; all most e; most some e;
        no few e; few no n; many few c; not_all no n; no not_all e; all not_all c; most no c;
        some most n; both neither c
    """,
    "{agents} {x} {do} {things}": """
        must may e; may must n; must must_not c; may must_not c; should must n; must need_not c;
        shall must e; must_not need_not e; need_not must_not n; always sometimes e;
        sometimes always n; always never c; often rarely c; never do_not e; cannot can c;
        are_required_to must e; usually always n; might will n; may should n
    """,
    "the {agents} {x} {things}": """
        {did} did_not_{do} c; did_not_{do} {did} c; {did} never_{did} c; {did}_no {did} c;
        did_not_{do}_any {did}_no e; failed_to_{do} did_not_{do} e; may_{do} {do} n;
        did_not_fail_to_{do} {did} e
    """,
    "the {agents} must {do} {things} {x}": """
        _ if_it_rains e; if_it_rains _ n; unless_it_rains if_it_does_not_rain e;
        only_if_it_rains if_it_rains n; within_{low}_days within_{high}_days e;
        within_{high}_days within_{low}_days n; within_{low}_hours within_{minutes}_minutes e;
        every_{low}_days every_{high}_days c
    """,
    "the {agents} {did} {x} {things}": """
        {low} {high} c; at_least_{high} at_least_{low} e; at_least_{low} at_least_{high} n;
        at_most_{low} at_most_{high} e; {high} more_than_{low} e; at_most_{high} at_most_{low} n;
        more_than_{high} fewer_than_{low} c; more_than_{low} {high} n; only_{low} only_{high} c;
        {high} at_most_{low} c; {low} fewer_than_{high} e
    """,
    "{x}": """
        the_{agents}_{did}_{things}_or_tea the_{agents}_{did}_{things} n;
        they_{did}_neither_{things}_nor_tea they_did_not_{do}_{things} e;
        they_did_not_{do}_{things} they_{did}_neither_{things}_nor_tea n;
        they_did_not_{do}_{things}_or_tea they_did_not_{do}_tea e;
        they_{did}_{things}_and_tea they_did_not_{do}_tea c;
        only_{agents}_{did}_{things} only_{agents}_{did}_old_{things} e;
        only_{agents}_{did}_{things} all_{agents}_{did}_{things} n;
        not_all_{agents}_{did}_{things} some_{agents}_did_not_{do}_{things} e;
        some_{agents}_did_not_{do}_{things} all_{agents}_{did}_{things} c;
        neither_Ann_nor_Bob_{did}_{goods} Bob_did_not_{do}_{things} e;
        nobody_{did}_{things} somebody_{did}_old_{things} c;
        she_{did}_old_{things} she_did_not_{do}_{things} c;
        she_{did}_{things} she_did_not_{do}_old_{things} n;
        it_is_not_true_that_no_{agents}_{did}_{things} some_{agents}_{did}_{things} e;
        it_is_not_the_case_that_she_did_not_{do}_{things} she_{did}_{things} e;
        some_clerk_{did}_every_ticket every_clerk_{did}_some_ticket n;
        it_is_false_that_she_{did}_{things} she_{did}_{things} c;
        only_{agents}_may_{do}_{things} people_who_are_not_{agents}_must_not_{do}_{things} e;
        all_{agents}_must_{do}_{things} some_{agents}_may_{do}_{things} e;
        no_{agents}_may_{do}_{things} {agents}_must_not_{do}_{things} e;
        no_{agents}_{did}_{things} at_most_{low}_{agents}_{did}_{things} e;
        all_{agents}_except_tourists_{did}_{things} all_{agents}_{did}_{things} c;
        all_{agents}_who_{did}_{things}_left all_{agents}_who_did_not_{do}_{things}_left n;
        if_it_rained,_they_{did}_{things} they_did_not_{do}_{things} n;
        they_do_not_{do}_{things}_unless_it_rains they_never_{do}_{things} n;
        the_tall_man_{did}_{things} the_short_man_did_not_{do}_{things} n;
        they_{did}_{things}_or_tea they_{did}_{things}_and_tea n;
        nobody_{did}_{things} nobody_{did}_{things}_and_left e;
        each_of_the_{agents}_{did}_{things} some_of_the_{agents}_{did}_{things} e;
        some_of_the_{agents}_{did}_{things} each_of_the_{agents}_{did}_{things} n;
        these_are_the_best_{things} these_are_the_best_things n
    """,
    "{x} {do} {things}": """
        all_{agents} some_{kinds} e; some_{agents} no_{kinds} n; all_{agents} not_all_{kinds} c;
        some_{kinds} no_{agents} c; no_{agents} few_{kinds} e;
        at_most_{low}_{agents} at_most_{high}_{kinds} e;
        at_least_{high}_{kinds} at_least_{low}_{agents} e; all_{kinds} some_{agents} e;
        some_{kinds} all_{agents} n; a_few_{agents}_do_not no_{agents} n
    """,
    "{x} {things}": """
        nobody_{did} Bob_did_not_{do}_old e; neither_Ann_nor_Bob_{did} Ann_did_not_{do} e;
        a_clerk_did_not_{do} no_clerk_{did} n
    """,
    "the {x}": """
        limit_is_{low}_km limit_is_{low}000_m e;
        delay_is_{minutes}_seconds delay_is_{low}_minutes e;
        load_weighs_{low}_kg load_weighs_{low},000_grams e;
        load_weighs_{low}_kg load_weighs_{high}_grams c;
        disk_holds_{low}_TB disk_holds_{low}000_GB e; fee_is_{low}_million fee_is_{low},000,000 e;
        tank_holds_{low}_000_litres tank_holds_less_than_900_litres c
    """,
    "the price of {things} {x}": """
        fell_to_{low}% fell_by_{low}% n; rose_by_{low}% rose_to_{low}% n; is_${low} is_${high} c;
        is_${low} is_under_${high} e; is_under_${high} is_${low} n
    """,
    "the {agents} {x}": """
        waited_{low}_hours waited_{minutes}_minutes e;
        waited_{high}_hours waited_{minutes}_minutes c; left_in_{year} left_before_2030 e
    """,
}


def logic_pairs(size: int, seed: int = 0) -> Iterator[LabelledPair]:
    rng = random.Random(seed)
    for _ in range(size):
        did, do = rng.choice(_VERBS)
        (kinds, agents), (things, goods) = rng.choice(_AGENTS), rng.choice(_THINGS)
        low = rng.randint(2, 9)
        slots = {
            "did": did,
            "do": do,
            "agents": agents,
            "kinds": kinds,
            "things": things,
            "goods": goods,
            "count": rng.choice(["three", "five", "ten", "12"]),
            "low": str(low),
            "high": str(low + rng.randint(2, 40)),
            "minutes": str(60 * low),
            "year": str(rng.randint(1950, 2020)),
        }
        *texts, label = rng.choices([_widened, _reworded], [3, 2])[0](rng, slots)
        opening, ending = rng.choice(_OPENINGS), rng.choice(_ENDINGS)
        sides = (" ".join(f"{opening}{text}{ending}".split()) for text in texts)
        premise, hypothesis = (f"{side[0].upper()}{side[1:]}." for side in sides)
        yield LabelledPair((premise, hypothesis), label)


def _widened(rng: random.Random, slots: dict[str, str]) -> tuple[str, str, Gold]:
    """A pair in which one or both slots widen or narrow. It entails if each change is licensed."""
    frame, *directions = rng.choice(_FRAMES)
    before, after, follows = dict(slots), dict(slots), True
    places = [("agents", directions[0]), ("things", directions[1])]
    for place, direction in rng.sample(places, rng.choice([1, 1, 2])):
        narrow, wide = _narrow_and_wide(rng, place)
        change = rng.choice([UP, DOWN])
        if place == "agents" and rng.random() < _UNRELATED:
            narrow, wide, direction = rng.choice(_AGENTS)[0], rng.choice(_BYSTANDERS), FLAT
        before[place], after[place] = (narrow, wide) if change == UP else (wide, narrow)
        follows &= change == direction
    texts = [frame.format(**before), frame.format(**after)]
    if rng.random() < _WITHOUT_ANY:
        side = rng.randrange(2)
        texts[side] = texts[side].replace(" any ", " ")
    return texts[0], texts[1], _E if follows else _N


def _narrow_and_wide(rng: random.Random, place: str) -> tuple[str, str]:
    is_agent = place == "agents"
    (kind, wide), (other, _) = rng.sample(_AGENTS if is_agent else _THINGS, 2)
    ways = [
        (kind, wide),
        (f"{rng.choice(_ADJECTIVES if is_agent else _QUALITIES)} {kind}", kind),
        (f"{kind} {rng.choice(_RELATIVES if is_agent else _CIRCUMSTANCES)}", kind),
        (kind, f"{kind} or {other}"),
        (kind, f"{kind} or {other if is_agent else rng.choice(_DEEDS)}"),
        (rng.choice(_RARE_AGENTS), "people") if is_agent else rng.choice(_RARE_THINGS),
    ]
    return rng.choices(ways, [3, 3, 3, 2, 2, 2])[0]


def _reworded(rng: random.Random, slots: dict[str, str]) -> tuple[str, str, Gold]:
    rows = [(frame, row) for frame, table in _OPERATORS.items() for row in table.split(";")]
    frame, row = rng.choice(rows)
    first, second, letter = row.split()
    texts = (frame.replace("{x}", x.replace("_", " ")).format(**slots) for x in (first, second))
    return next(texts), next(texts), {"e": _E, "c": _C, "n": _N}[letter]
