"""srsly lists its msgpack extensions anew, from every installed entry point, on each call.

A Doc with span groups takes three calls, which was most of the time of an epoch.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import catalogue
from srsly.msgpack import msgpack_decoders, msgpack_encoders


@cache
def remember_msgpack_extensions() -> None:
    """Keep the lists until something new is registered. This lasts as long as the process."""
    for extensions in (msgpack_decoders, msgpack_encoders):
        extensions.get_all = _until_next_registration(extensions.get_all)


def _until_next_registration(listing: Callable[[], Any]) -> Callable[[], Any]:
    remembered = lru_cache(maxsize=1)(lambda registrations: listing())
    return lambda: remembered(len(catalogue.REGISTRY))
