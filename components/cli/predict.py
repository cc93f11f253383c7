"""`epr predict`."""

from collections import Counter
from functools import partial
from typing import Annotated

from typer import Option

from ..errors import InputError
from ..logic.labels import Label
from .console import RowErrors, counted, say
from .options import (
    Encoding,
    HypothesisColumn,
    LabelColumn,
    LabelNames,
    Model,
    PairsFile,
    PremiseColumn,
    ReasonerOption,
    ResultFile,
    Resume,
    Sheet,
    Strict,
    Tuned,
)


def predict(
    file: PairsFile,
    output: ResultFile,
    resume: Resume = False,
    ray: Annotated[
        str | None,
        Option("--ray", metavar="ADDRESS", help="Run on a Ray cluster: HOST:PORT, or auto."),
    ] = None,
    ray_workers: Annotated[
        int | None,
        Option("--ray-workers", metavar="N", min=1, help="Default: as many as the cluster holds."),
    ] = None,
    premise_column: PremiseColumn = None,
    hypothesis_column: HypothesisColumn = None,
    label_column: LabelColumn = None,
    labels: LabelNames = None,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    model: Model = None,
    reasoner: ReasonerOption = None,
    strict: Strict = None,
    tuned: Tuned = None,
) -> None:
    """Judge every pair in a file.

    Rows keep their order and their other columns, labels included. A row that cannot be judged
    becomes an error record, and the rest go on.
    """
    from ..files.journal import open_journal
    from ..files.reading import ReadOptions, open_pairs
    from . import results

    results.check_result_path(output, file)
    if ray_workers and ray is None:
        raise InputError("--ray-workers needs --ray ADDRESS")
    make_judge = partial(results.local_judge, model, reasoner, strict, tuned)
    if ray is not None:
        from .cluster import cluster_judge

        # Workers have a working directory of their own. A name that is no path is a package.
        located = model.resolve() if model and model.exists() else model
        on_worker = partial(results.local_judge, located, reasoner, strict, tuned)
        make_judge = partial(cluster_judge, ray, on_worker, ray_workers)
    options = ReadOptions(premise_column, hypothesis_column, label_column, labels, encoding, sheet)
    settings = results.run_settings("predict", model, reasoner, strict, tuned)
    verdicts, errors = Counter[str](), RowErrors()
    with (
        open_pairs(file, options, labelled=False) as pairs,
        open_journal(output, file, settings) as journal,
    ):
        # Reading to the end first finds a damaged file before any time is spent on it.
        total = sum(1 for _ in pairs)
        if not total:
            raise InputError(f"{pairs.name} has no rows below its header")
        results.fill_journal(journal, lambda: pairs, total, make_judge, resume=resume)
        for record in journal:
            if "error" in record:
                errors.add(record["row"], record["error"])
            else:
                verdicts[record["label"]] += 1
        results.write_results(lambda: journal, output, f"Predictions for {file.name}")
    counts = ", ".join(f"{verdicts[label]:,} {label}" for label in Label)
    say(f"Judged {verdicts.total():,} of {counted(total, 'row')}: {counts}.")
    say(f"Wrote {output}")
    errors.finish()
