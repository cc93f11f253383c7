"""Explanations in the terminal. Users' text goes in as `Text`, so it is never read as markup."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Link, Phrase, Reasoner
from ..doc.records.reasons import RELATION_WORDS
from ..logic.labels import Label
from . import account, wording
from .claims import claim_marks
from .html import Showable, as_explanation
from .layout import leading_link, side_pieces
from .text import printable
from .wording import GLYPHS, POLARITIES, Look

_COLOURS: Mapping[str, str] = {
    Look.ENTAILMENT: "green",
    Look.CONTRADICTION: "red",
    Look.NEUTRAL: "yellow",
    Look.UNALIGNED: "dim",
}


def print_explanation(item: Showable, console: Console | None = None) -> None:
    explanation = as_explanation(item)
    console = console or Console()
    links = explanation.links
    sides = _labelled(
        ("Premise", _side(explanation.premise, [link.premise for link in links], links)),
        ("Hypothesis", _side(explanation.hypothesis, [link.hypothesis for link in links], links)),
    )
    console.print(sides)
    if links:
        console.print(_steps(links) if explanation.reasoner is Reasoner.NATLOG else _links(links))
    console.print(_plain(explanation.reason, f"bold {_COLOURS[explanation.label]}"))
    if explanation.repair:
        console.print(_plain(wording.advice(explanation)))
    scores = [f"{label} {wording.percent(explanation.scores[label])}" for label in Label]
    console.print(Text(" · ".join([*scores, wording.REASONERS[explanation.reasoner]]), "dim"))


def print_check(answer: Mapping[str, Any], console: Console | None = None) -> None:
    """Each claim with its verdict, its evidence and the words that the source does not bear out."""
    console = console or Console()
    for number, record in account.in_order(answer):
        if number is None:
            console.print(_plain(f"Heading: {record['text']}", "dim"), end="\n\n")
        elif record.get("skipped"):
            why = "".join(f" ({note})" for note in record.get("notes", ()))
            console.print(_plain(f"{number}. – Skipped: {record['claim']}{why}", "dim"), end="\n\n")
        else:
            explanation = Explanation.from_dict(record)
            label = explanation.label
            verdict = f"{GLYPHS[label]} {wording.CLAIM_VERDICTS[label].capitalize()}"
            console.print(Text(f"{number}. {verdict}", f"bold {_COLOURS[label]}"))
            rows = _labelled(*_claim_rows(record, explanation))
            console.print(Padding(rows, (0, 0, 1, 3), expand=False))
    for line in (*account.unread_places(answer), account.whole_answer(answer)):
        console.print(_plain(line), soft_wrap=True)


def _claim_rows(record: Mapping[str, Any], explanation: Explanation) -> list[tuple[str, Text]]:
    claim = Text()
    for text, label in claim_marks(record):
        shown = printable(text)
        claim.append(f"[{shown}]{GLYPHS[label]}" if label else shown, label and _COLOURS[label])
    rows = [("Claim", claim)]
    if record.get("read_as"):
        rows.append(("Read as", _plain(record["read_as"])))
    for _, span in account.worth_quoting(record):
        place = ", ".join(filter(None, [account.place_of(span), f"{span['start']}–{span['end']}"]))
        rows.append(("Evidence", _plain(account.quoted(span)) + _plain(f" ({place})", "dim")))
    if record["evidence"]:
        rows.append(("Reason", _plain(explanation.reason)))
    else:
        rows.append(("Evidence", Text("none found", "dim")))
    if record.get("correction"):
        rows.append(("Correction", _plain(record["correction"])))
    return rows + [("Note", _plain(note)) for note in account.claim_notes(record)]


def _plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _style(link: Link) -> str:
    return ("bold " if link.decisive else "") + _COLOURS[wording.look(link)]


def _labelled(*rows: tuple[str, Text]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _side(text: str, phrases: list[Phrase | None], links: tuple[Link, ...]) -> Text:
    line = Text()
    for piece in side_pieces(text, phrases):
        if not piece.keys:
            line.append(printable(piece.text))
            continue
        link = links[leading_link(piece.keys, links)]
        mark = POLARITIES[link.step.polarity].symbol if link.step else ""
        line.append(f"[{printable(piece.text)}]{mark}", _style(link))
    return line


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, header_style="dim", border_style="dim", pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def _links(links: tuple[Link, ...]) -> Table:
    table = _table("Premise", "Hypothesis", "Link", "")
    for link in links:
        look = wording.look(link)
        phrases = (link.premise, link.hypothesis)
        table.add_row(
            *(_plain(phrase.text) if phrase else Text("—", "dim") for phrase in phrases),
            Text(f"{GLYPHS[look]} {look} {wording.percent(link.scores[link.label])}", _style(link))
            if look is not Look.UNALIGNED
            else Text(f"{GLYPHS[look]} {look}", "dim"),
            Text("◀ decisive" if link.decisive else "", _style(link)),
        )
    return table


def _steps(links: tuple[Link, ...]) -> Table:
    table = _table("", "Relation", "Projection", "State")
    for number, link in enumerate(links, 1):
        if not (step := link.step):
            continue
        polarity = POLARITIES[step.polarity]
        projected, state = RELATION_WORDS[step.projected], RELATION_WORDS[step.state]
        relation = _plain(f"{RELATION_WORDS[step.relation].symbol} {wording.describe(link)}")
        if step.working:
            relation.append(f"\n{printable(step.working)}", "italic")
        table.add_row(
            Text(f"{number}{' ▶' if link.decisive else ''}", _style(link)),
            relation,
            Text(f"{polarity.symbol} {polarity.words}\n{projected.symbol} {projected.effect}"),
            Text(f"{state.symbol} {state.state}", "bold" if link.decisive else ""),
        )
    return table
