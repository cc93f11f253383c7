"""Write docs/results.md, and its plots, from the runs' metrics and the papers' figures."""

from collections import Counter
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import matplotlib
import typer
from matplotlib.figure import Figure

from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import read_listing
from spacy_epr.papers.run_records import Result, group_results, merge_records

Table = dict[str, Any]
Row = dict[str, Any]
Results = dict[str, list[Result]]
Lines = list[tuple[Row, Result | None]]

TABLES = [Path("configs/thesis-tables.yml"), Path("configs/natlog-tables.yml")]
INTRODUCTION = """\
# Results

**Our figures are bold**, and the papers' are in parentheses. Scores are percentages. Both papers
trained on all 550,000 pairs of SNLI. A claim whose scores are within a point is a tie.

{headlines}

The papers' own tables follow. A system has one row, at its largest size unless the table compares
runs of one size. The conditions stand above each table, and a row names only what differs. `±` is
the standard deviation over seeds.

`spacy project run report` writes this page from [the records](results/), which also hold the other
sizes and each score's bootstrap interval. [reproducing.md](reproducing.md) has the commands.
"""


def main(
    tables: Annotated[list[Path] | None, typer.Argument(exists=True, dir_okay=False)] = None,
    metrics: Annotated[Path, typer.Option(help="The runs' results")] = Path("metrics"),
    page: Annotated[Path, typer.Option(help="The page to write")] = Path("docs/results.md"),
) -> None:
    """Write the results page, and its plots, from the runs' metrics and the papers' figures."""
    folder = page.parent / "results"
    folder.mkdir(parents=True, exist_ok=True)
    blocks, summary = [], []
    for path in tables or TABLES:
        paper = read_listing(path, "list of tables", "tables")
        workflow = paper["workflow"]
        results = group_results(merge_records(folder / f"{workflow}.jsonl", metrics / workflow))
        summary += headlines(paper, results)
        blocks += [f"## {paper['title']}", paper.get("text", "")]
        for table in paper["tables"]:
            lines = shown_results(table, results)
            usual = usual_conditions(lines)
            blocks += [f"### {table['title']}", table.get("text", ""), caption(table, lines, usual)]
            blocks += [figures(table, lines, usual), findings(table, results, usual)]
            if "plot" in table:
                blocks.append(plot(table, lines, folder))
    opening = INTRODUCTION.format(headlines=markdown(["", "Here", "Scores", "Trained"], summary))
    text = "\n\n".join(block.strip() for block in (opening, *blocks) if block)
    page.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {page}")


def headlines(paper: dict[str, Any], results: Results) -> list[list[str]]:
    """The paper's rows of the opening table: figures, which name a run, and claims."""
    rows = [[f"*{paper['title']}*", "", "", ""]]
    for entry in paper.get("headlines", []):
        if "run" in entry:
            result = next(iter(results.get(entry["run"], [])), None)
            cells = ["", cell(result, entry["score"], entry["published"])]
        else:
            *cells, result = tested(entry, results)
        trained = ", ".join(conditions(result)[:2]) if result else "not run"
        rows.append([entry["text"], *cells, trained])
    return rows


def shown_results(table: Table, results: Results) -> Lines:
    """Each row with its largest result: under `equal_conditions`, the one most like the rest."""
    found = [
        [
            result
            for result in results.get(row.get("run"), [])
            if any(map(result.values, scores_of(table, row)))
            and result["model"].endswith(row.get("encoder", ""))
            and row.get("pairs") in (None, result["train_pairs"])
        ]
        for row in table["rows"]
    ]
    if table.get("equal_conditions"):
        sizes = Counter(size for each in found for size in {result.size for result in each})
        setups = Counter(result.conditions for each in found for result in each)
        for each in found:
            each.sort(key=lambda result: (-sizes[result.size], -setups[result.conditions]))
    return [(row, next(iter(each), None)) for row, each in zip(table["rows"], found, strict=True)]


def scores_of(table: Table, row: Row) -> list[str]:
    """A row may name the test set for all its columns."""
    return [name if "." in name else f"{row['set']}.{name}" for name in table["columns"].values()]


def counted(number: float | None, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}" if number else ""


def conditions(result: Result) -> list[str]:
    hardware = sorted({record["hardware"] for record in result.records})
    changes = ", ".join(f"`{key}={value}`" for key, value in result["changes"].items())
    return [
        Path(result["model"]).name,
        counted(result["train_pairs"], "pair"),
        counted(result["epochs"], "epoch"),
        counted(len(result.records) if result["train_pairs"] else 0, "seed"),
        f"test sets cut to {result['limit']:,}" if result["limit"] else "whole test sets",
        changes or "the config's settings",
        " and ".join(hardware),
        "; ".join(sorted({record["note"] for record in result.records} - {""})),
    ]


def usual_conditions(lines: Lines) -> list[str]:
    """The conditions of the most rows, or none if the rows have no model."""
    each = Counter(tuple(conditions(result)) for _, result in lines if result and result["model"])
    return list(max(each, key=each.__getitem__, default=()))


def differences(result: Result, usual: list[str]) -> str:
    parts = zip(conditions(result), usual, strict=False)
    return ", ".join(own for own, common in parts if own and own != common)


def caption(table: Table, lines: Lines, usual: list[str]) -> str:
    intervals = [
        ends
        for row, result in lines
        for score in scores_of(table, row)
        if result and (ends := result.interval(score))
    ]
    margins = sorted(round((high - low) / 2) for low, high in intervals)
    sentences = [f"Ours: {', '.join(filter(None, usual))}."] if usual else []
    if margins:
        span = " to ".join(map(str, sorted({margins[0], margins[-1]})))
        sentences.append(f"The 95% margins are {span} points.")
    if "source" in table:
        sentences.append(f"Published: {table['source']}.")
    return " ".join(sentences)


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    """The first and last columns are text, and an empty last one is left out."""
    rules = ["---", *["---:"] * (len(headings) - 2), "---"]
    width = None if any(row[-1] for row in rows) else -1
    cells = ([cell.replace("|", r"\|") for cell in row[:width]] for row in [headings, rules, *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def figures(table: Table, lines: Lines, usual: list[str]) -> str:
    rows = []
    for row, result in lines:
        scores = scores_of(table, row)
        published = zip(scores, row.get("published", [None] * len(scores)), strict=True)
        remarks = [differences(result, usual) if result else "not run" if "run" in row else ""]
        if row.get("source"):
            remarks.append(f"published: {row['source']}")
        cells = [cell(result, score, figure) for score, figure in published]
        rows.append([row["label"], *cells, "; ".join(filter(None, remarks))])
    return markdown(["", *table["columns"], "Differs in"], rows)


def cell(result: Result | None, score: str, published: float | None) -> str:
    parts = []
    if result and (mean := result.mean(score)) is not None:
        deviation = result.deviation(score)
        parts.append(f"**{mean:.1f}**" + (f" ± {deviation:.1f}" if deviation else ""))
    if published is not None:
        parts.append(f"({published})")
    return " ".join(parts)


def tested(claim: Row, results: Results) -> tuple[str, str, Result | None]:
    """Whether the claim holds at the largest size that both its runs have, and their scores.

    With `within`, it is that `higher` trails `lower` by no more than that.
    """
    for higher, lower in product(*(results.get(claim[end], []) for end in ("higher", "lower"))):
        high, low = higher.mean(claim["score"]), lower.mean(claim["score"])
        if higher.conditions == lower.conditions and high is not None and low is not None:
            lead = high - low + claim.get("within", 0)
            verdict = "tie" if abs(lead) < 1 else "holds" if lead > 0 else "fails"
            return verdict, f"**{high:.1f}** against **{low:.1f}**", lower
    return "not tested", "", None


def findings(table: Table, results: Results, usual: list[str]) -> str:
    rows = []
    for claim in table.get("claims", []):
        verdict, scores, result = tested(claim, results)
        rows.append([claim["text"], verdict, scores, differences(result, usual) if result else ""])
    return markdown(["The paper's claim", "Here", "Scores", "Differs in"], rows) if rows else ""


def plot(table: Table, lines: Lines, folder: Path) -> str:
    """A panel for each plotted column against the rows' `x`."""
    spec = table["plot"]
    points = [(row["x"], result) for row, result in lines if result]
    if len(points) < 2:
        return ""
    figure = Figure(figsize=(4.5 * len(spec["columns"]), 3.2), layout="constrained")
    panels = figure.subplots(1, len(spec["columns"]), squeeze=False)[0]
    for panel, column in zip(panels, spec["columns"], strict=True):
        means = [result.mean(table["columns"][column]) for _, result in points]
        panel.plot([x for x, _ in points], means, marker="o")
        panel.set(xlabel=spec["x_label"], ylabel=column)
        panel.grid(alpha=0.3)
    # Fixed ids and no date, so that equal results give an equal file.
    with matplotlib.rc_context({"svg.hashsalt": "results", "svg.fonttype": "none"}):
        figure.savefig(folder / spec["file"], metadata={"Date": None})
    return f"![{' and '.join(spec['columns'])} against {spec['x_label']}](results/{spec['file']})"


if __name__ == "__main__":
    run_script(main)
