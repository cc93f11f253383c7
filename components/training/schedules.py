"""Learning-rate schedules."""

from collections.abc import Iterable

from spacy.util import registry
from thinc.api import warmup_linear


@registry.schedules("spacy_epr.warmup_share.v1")
def warmup_share(rate: float, share: float, total_steps: int) -> Iterable[float]:
    """Rise to `rate` over a share of the steps, then fall linearly to zero."""
    return warmup_linear(rate, int(share * total_steps), total_steps)
