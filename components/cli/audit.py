"""`epr audit`."""

from functools import partial

from .options import PairsFile, Pipeline, Reading, ResultFile, Resume, TwoWay


def audit(
    file: PairsFile,
    output: ResultFile,
    resume: Resume = False,
    two_way: TwoWay = False,
    *,
    reading: Reading,
    pipeline: Pipeline,
) -> None:
    """Find the labels that are likely to be wrong.

    Writes every labelled row, most suspect first, with the phrases that argue against its label.
    """
    from ..display.console import say
    from ..files.audit_reading import AuditReading
    from ..files.journal import open_journal
    from ..files.pair_file import open_pairs
    from ..jobs import layouts, result_files
    from ..jobs.labelled_rows import LabelledRows
    from ..jobs.suspect_labels import Audit, judge_with_encoder

    result_files.check_result_path(output, file)
    settings = pipeline.run_settings("audit", reading.labels, reading.label_column)
    with open_pairs(file, reading) as pairs, open_journal(output, file, settings) as journal:
        rows = LabelledRows(pairs, two_way=two_way)
        result_files.fill_journal(
            journal,
            lambda: rows,
            rows.total,
            lambda: partial(judge_with_encoder, pipeline.load()),
            resume=resume,
        )
        recorded = AuditReading.of(file, pairs, reading, two_way=two_way).to_dict(output)
        ranked = Audit(rows, journal, recorded)
        result_files.write_results(ranked.records, output, f"Audit of {file.name}", layouts.AUDIT)
        ranked.say_summary()
    say(f"Wrote {output}")
    ranked.errors.finish()
