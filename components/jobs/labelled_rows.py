"""The labelled rows of a file, as `evaluate`, `audit` and `train` take them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .. import InputError
from ..display.console import counted
from ..files.label_names import read_votes
from ..files.pair_file import PairFile, Row
from ..logic.labels import Gold


class LabelledRows:
    """A file's rows that have a label or an error.

    They are counted at once, which finds a bad file before any model runs.
    """

    def __init__(self, pairs: PairFile, *, two_way: bool) -> None:
        self._pairs, self._two_way = pairs, two_way
        self.total = self.unlabelled = labelled = 0
        first_error = None
        for row in pairs:
            if row.label is None and row.error is None:
                self.unlabelled += 1
                continue
            self.total += 1
            labelled += row.error is None
            first_error = first_error or (row.error and f" Row {row.number}: {row.error}")
        if not labelled:
            raise InputError(
                f"{pairs.name} has no usable label in its column {pairs.label_column!r}."
                + (first_error or "")
            )

    def __iter__(self) -> Iterator[Row]:
        for row in self._pairs:
            if row.label is not None:
                yield replace(row, label=row.label.two_way) if self._two_way else row
            elif row.error is not None:
                yield row

    def votes(self, row: Row) -> dict[Gold, int]:
        votes = read_votes(row.meta, self._pairs.label_names, self._pairs.label_column)
        return Counter(vote.two_way if self._two_way else vote for vote in votes)

    @property
    def left_out(self) -> str:
        """A clause such as ", leaving out 3 unlabelled rows" for a summary, or "" if none."""
        return f", leaving out {counted(self.unlabelled, 'unlabelled row')}" * (self.unlabelled > 0)
