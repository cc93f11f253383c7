"""Write docs/results.md, and its plots, from the runs' metrics and the papers' figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import matplotlib
import srsly
import typer
from matplotlib.figure import Figure

from spacy_epr.cli.script_runner import run_script
from spacy_epr.papers.run_records import Result, group_results, merge_records

Table = dict[str, Any]
Results = dict[str, list[Result]]

TABLES = [Path("configs/thesis-tables.yml"), Path("configs/natlog-tables.yml")]
INTRODUCTION = """\
# Results

Each table sets our measurements beside a paper's published figures. Scores are percentages.
`±` is the standard deviation over seeds. Brackets hold a 95% bootstrap interval over the test
pairs, given for small test sets. Neither paper states its hardware.

`spacy project run report` writes this page from the records in [results/](results/), after adding
any new ones from `metrics/`. [reproducing.md](reproducing.md) has the commands behind the rows.
"""


def main(
    tables: Annotated[list[Path] | None, typer.Argument(exists=True, dir_okay=False)] = None,
    metrics: Annotated[Path, typer.Option(help="The runs' results")] = Path("metrics"),
    page: Annotated[Path, typer.Option(help="The page to write")] = Path("docs/results.md"),
) -> None:
    """Write the results page, and its plots, from the runs' metrics and the papers' figures."""
    folder = page.parent / "results"
    folder.mkdir(parents=True, exist_ok=True)
    blocks = [INTRODUCTION]
    for path in tables or TABLES:
        paper = srsly.read_yaml(path)
        workflow = paper["workflow"]
        records = merge_records(folder / f"{workflow}.jsonl", metrics / workflow)
        results = group_results(records)
        notes = sorted({record["note"] for record in records} - {""})
        blocks += [f"## {paper['title']}", paper.get("text", "")]
        blocks += [f"Note {number}: {note}" for number, note in enumerate(notes, start=1)]
        for table in paper["tables"]:
            blocks += [f"### {table['title']}", table.get("text", "")]
            blocks += [figures(table, results, notes), findings(table, results)]
            if "plot" in table:
                blocks.append(plot(table, results, folder))
    text = "\n\n".join(block.strip() for block in blocks if block)
    page.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {page}")


def shared_conditions(table: Table, results: Results) -> Results:
    """Of each row's results, those under conditions that most other rows have too, if any."""
    runs = {row["run"]: results.get(row["run"], []) for row in table["rows"] if "run" in row}
    rows_with = Counter(result.conditions for each in runs.values() for result in each)
    most = max(rows_with.values(), default=0)
    return {
        run: [result for result in each if 2 * rows_with[result.conditions] > most] or each
        for run, each in runs.items()
    }


def markdown(headings: list[str], text_columns: int, rows: list[list[str]]) -> str:
    rules = ["---" if index < text_columns else "---:" for index in range(len(headings))]
    escaped = ([str(cell).replace("|", r"\|") for cell in row] for row in [headings, rules, *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def figures(table: Table, results: Results, notes: list[str]) -> str:
    shown = shared_conditions(table, results) if table.get("equal_conditions") else results
    rows = [
        [row["label"] if index == 0 else "", *cells]
        for row in table["rows"]
        for index, cells in enumerate(row_lines(table, row, shown, notes))
    ]
    return markdown(["", "Source", *table["columns"]], 2, rows)


def row_lines(
    table: Table, row: dict[str, Any], results: Results, notes: list[str]
) -> Iterator[list[str]]:
    """The published figures, then one line for each setup that we ran."""
    scores = [qualified(score, row) for score in table["columns"].values()]
    if "published" in row:
        kind = "Published" if "run" in row else "Quoted"
        source = row.get("source", table.get("source"))
        published = zip(row["published"], scores, strict=True)
        yield [
            f"{kind}: {source}" if source else kind,
            *("–" if figure is None else str(figure) for figure, _ in published),
        ]
    if "run" in row:
        measured = [r for r in results.get(row["run"], []) if any(map(r.values, scores))]
        for result in measured:
            yield [f"**Ours**: {describe(result, notes)}", *(cell(result, s) for s in scores)]
        if not measured:
            yield ["**Ours**: not run", *[""] * len(scores)]


def qualified(score: str, row: dict[str, Any]) -> str:
    """A row may name the test set for all its columns."""
    return score if "." in score else f"{row['set']}.{score}"


def cell(result: Result, score: str) -> str:
    mean, deviation, interval = result.mean(score), result.deviation(score), result.interval(score)
    if mean is None:
        return "–"
    text = f"**{mean:.1f}**"
    if deviation:
        text += f" ± {deviation:.1f}"
    return text + (f" [{interval[0]:.0f}, {interval[1]:.0f}]" if interval else "")


def conditions(result: Result) -> str:
    parts = [Path(result["model"]).name]
    if result["train_pairs"]:
        parts.append(f"{result['train_pairs']:,} pairs")
        parts.append(f"{result['epochs']:g} epoch{'' if result['epochs'] == 1 else 's'}")
    if result["limit"]:
        parts.append(f"test sets cut to {result['limit']:,}")
    parts += [f"`{key}={value}`" for key, value in result["changes"].items()]
    return ", ".join(filter(None, parts))


def describe(result: Result, notes: list[str]) -> str:
    parts = [conditions(result)]
    if result["train_pairs"]:
        seeds = len(result.records)
        parts.append(f"{seeds} seed{'' if seeds == 1 else 's'}")
    if result["model"] or result["train_pairs"]:
        parts += sorted({record["hardware"] for record in result.records})
    used = {record["note"] for record in result.records}
    parts += [f"note {number}" for number, note in enumerate(notes, start=1) if note in used]
    return ", ".join(filter(None, parts)) or "from the released files"


def findings(table: Table, results: Results) -> str:
    """Whether each of the paper's claims holds, wherever both its runs had equal conditions."""
    rows = []
    for claim in table.get("claims", []):
        tests = []
        for higher, lower in product(*(results.get(claim[end], []) for end in ("higher", "lower"))):
            high, low = higher.mean(claim["score"]), lower.mean(claim["score"])
            if higher.conditions == lower.conditions and high is not None and low is not None:
                verdict = "holds" if high > low else "does not hold"
                margin = ", within a point" if abs(high - low) < 1 else ""
                scores = f"{high:.1f} against {low:.1f}"
                tests.append([f"**{verdict}**{margin}", conditions(lower), scores])
        for index, test in enumerate(tests or [["not tested", "", ""]]):
            rows.append([claim["text"] if index == 0 else "", *test])
    return markdown(["The paper's claim", "Here", "With", "Scores"], 3, rows) if rows else ""


def plot(table: Table, results: Results, folder: Path) -> str:
    """A panel for each plotted column against the rows' `x`. Only swept conditions get a line."""
    spec = table["plot"]
    sweeps: dict[str, list[tuple[float, Result]]] = defaultdict(list)
    for row in table["rows"]:
        for result in results.get(row["run"], []):
            sweeps[conditions(result)].append((row["x"], result))
    sweeps = {name: points for name, points in sweeps.items() if len(points) > 1}
    if not sweeps:
        return ""
    figure = Figure(figsize=(4.5 * len(spec["columns"]), 3.6), layout="constrained")
    panels = figure.subplots(1, len(spec["columns"]), squeeze=False)[0]
    for panel, column in zip(panels, spec["columns"], strict=True):
        score = table["columns"][column]
        for name, points in sweeps.items():
            xs, ys = [x for x, _ in points], [result.mean(score) for _, result in points]
            panel.plot(xs, ys, marker="o", label=name.replace("`", ""))
        panel.set(xlabel=spec["x_label"], ylabel=column)
        panel.grid(alpha=0.3)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", frameon=False)
    # Fixed ids and no date, so that equal results give an equal file.
    with matplotlib.rc_context({"svg.hashsalt": "results", "svg.fonttype": "none"}):
        figure.savefig(folder / spec["file"], metadata={"Date": None})
    return f"![{' and '.join(spec['columns'])} against {spec['x_label']}](results/{spec['file']})"


if __name__ == "__main__":
    run_script(main)
