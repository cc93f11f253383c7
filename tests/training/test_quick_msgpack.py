from fractions import Fraction

import catalogue
import numpy
import srsly

from spacy_epr.training.corpora.shards import remember_msgpack_extensions


def test_extensions_are_listed_once_and_a_later_one_is_still_found(monkeypatch):
    remember_msgpack_extensions()
    assert srsly.msgpack_encoders.get_all() is srsly.msgpack_encoders.get_all()

    def encode(value, chain=None):
        return str(value) if isinstance(value, Fraction) else chain(value)

    monkeypatch.setitem(catalogue.REGISTRY, ("srsly", "msgpack_encoders", "fraction"), encode)
    half, row = srsly.msgpack_loads(srsly.msgpack_dumps([Fraction(1, 2), numpy.arange(2)]))
    assert (half, row.tolist()) == ("1/2", [0, 1])
