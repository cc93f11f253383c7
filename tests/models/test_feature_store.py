import sqlite3

import numpy as np
import pytest

from spacy_epr import InputError
from spacy_epr.models.encoders.feature_store import FeatureCache, FeatureStore


def fetch(cache, keys, computed):
    def compute(missing):
        computed.extend(keys[index] for index in missing)
        return [np.full((2, 3), len(keys[index]), dtype="f") for index in missing]

    return cache.fetch(keys, compute)


def test_a_second_process_computes_only_what_the_first_did_not(tmp_path):
    computed = []
    for model, keys in (("m", ["a", "bb", "a"]), ("m", ["bb", "ccc"]), ("other", ["a"])):
        cache = FeatureCache(model, entries=100)
        cache.attach(FeatureStore(tmp_path / "store"))
        arrays = fetch(cache, keys, computed)
        assert [array.tolist() for array in arrays] == [[[len(key)] * 3] * 2 for key in keys]
    assert computed == ["a", "bb", "ccc", "a"]


def test_memory_forgets_the_oldest():
    cache, computed = FeatureCache("m", entries=100), []
    fetch(cache, [str(number) for number in range(5000)], [])
    fetch(cache, ["4999", "0"], computed)
    assert computed == ["0"]


def test_a_later_format_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "store").execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="format 99"):
        FeatureStore(tmp_path / "store")
