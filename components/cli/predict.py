"""`epr predict`."""

from collections import Counter
from functools import partial
from typing import Annotated

from typer import Option

from ..display.console import RowErrors, counted, say
from ..errors import InputError
from ..logic.labels import Label
from .options import PairsFile, Pipeline, Reading, ResultFile, Resume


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
    *,
    reading: Reading,
    pipeline: Pipeline,
) -> None:
    """Judge every pair in a file.

    Rows keep their order and their other columns, labels included. A row that cannot be judged
    becomes an error record, and the rest go on.
    """
    from ..files.journal import open_journal
    from ..files.pair_file import open_pairs
    from ..jobs import result_files

    result_files.check_result_path(output, file)
    if ray_workers and ray is None:
        raise InputError("--ray-workers needs --ray ADDRESS")
    make_judge = pipeline.make_judge
    if ray is not None:
        from ..jobs.cluster import cluster_judge

        make_judge = partial(
            cluster_judge, ray, pipeline.with_absolute_paths().make_judge, ray_workers
        )
    settings = pipeline.run_settings("predict")
    verdicts, errors = Counter[str](), RowErrors()
    with (
        open_pairs(file, reading, labelled=False) as pairs,
        open_journal(output, file, settings) as journal,
    ):
        # Reading to the end first finds a damaged file before any time is spent on it.
        total = sum(1 for _ in pairs)
        if not total:
            raise InputError(f"{pairs.name} has no rows below its header")
        result_files.fill_journal(journal, lambda: pairs, total, make_judge, resume=resume)
        for record in journal:
            if "error" in record:
                errors.add(record["row"], record["error"])
            else:
                verdicts[record["label"]] += 1
        result_files.write_results(lambda: journal, output, f"Predictions for {file.name}")
    counts = ", ".join(f"{verdicts[label]:,} {label}" for label in Label)
    say(f"Judged {verdicts.total():,} of {counted(total, 'row')}: {counts}.")
    say(f"Wrote {output}")
    errors.finish()
