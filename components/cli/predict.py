"""`epr predict`."""

from operator import itemgetter

from ..display.console import counted, say
from ..logic.labels import Label
from .options import Cluster, PairsFile, Pipeline, PipelineOptions, Reading, ResultFile, Resume

_BLOCK_PAIRS = 256  # for each task of a cluster


def predict(
    file: PairsFile,
    output: ResultFile,
    resume: Resume = False,
    *,
    cluster: Cluster,
    reading: Reading,
    pipeline: Pipeline,
) -> None:
    """Judge every pair in a file.

    Rows keep their order and their other columns, labels included. A row that cannot be judged
    becomes an error record, and the rest go on.
    """
    from ..files.journal import open_journal
    from ..files.pair_file import open_pairs
    from ..jobs import layouts, result_files

    result_files.check_result_path(output, file)
    make_judge = cluster.judge_maker(PipelineOptions.make_judge, pipeline, _BLOCK_PAIRS)
    settings = pipeline.run_settings("predict")
    with (
        open_pairs(file, reading, labelled=False) as pairs,
        open_journal(output, file, settings) as journal,
    ):
        total = result_files.count_rows(pairs, pairs.name)
        result_files.fill_journal(journal, lambda: pairs, total, make_judge, resume=resume)
        verdicts, errors = result_files.tally(journal, itemgetter("label"))
        result_files.write_results(
            lambda: journal, output, f"Predictions for {file.name}", layouts.PAIRS
        )
    counts = ", ".join(f"{verdicts[label]:,} {label}" for label in Label)
    say(f"Judged {verdicts.total():,} of {counted(total, 'row')}: {counts}.")
    say(f"Wrote {output}")
    errors.finish()
