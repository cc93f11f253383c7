"""Confidence intervals for scores on small test sets."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray


def bootstrap_interval(
    n_items: int, statistic: Callable[[NDArray[numpy.int64]], ArrayLike], resamples: int = 1000
) -> list[Any]:
    """The 95% percentile interval, as [low, high], of `statistic(indices of a resample)`.

    A statistic that returns several scores gets a list of intervals.
    """
    generator = numpy.random.default_rng(0)
    values = [statistic(generator.integers(n_items, size=n_items)) for _ in range(resamples)]
    return list(numpy.percentile(numpy.array(values), [2.5, 97.5], axis=0).T.round(2).tolist())
