import gzip
import hashlib
import json
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from spacy_epr import InputError
from spacy_epr.training.corpora.fetching import CorpusSource, copy_local, download, read_manifest

MANIFEST = Path(__file__).parents[2] / "corpus" / "manifest.yml"


@pytest.fixture
def served(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    with zipfile.ZipFile(folder / "corpus.zip", "w") as archive:
        archive.writestr("corpus/dev.jsonl", "rows\n")
    (folder / "table.tsv").write_text("\tgold_label\tori\tnew\n0\tneutral\tA dog\tA pug\n")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_an_archive_is_verified_unpacked_and_not_fetched_twice(served, tmp_path):
    folder, url = served
    checksum = hashlib.sha256((folder / "corpus.zip").read_bytes()).hexdigest()
    source = CorpusSource("", f"{url}/corpus.zip", {"c/dev.jsonl.gz": "corpus/dev.jsonl"}, checksum)
    download(source, tmp_path / "assets")
    (folder / "corpus.zip").unlink()
    download(source, tmp_path / "assets")
    assert gzip.decompress((tmp_path / "assets/c/dev.jsonl.gz").read_bytes()) == b"rows\n"


def test_a_file_is_compressed_if_its_name_says_so(served, tmp_path):
    download(CorpusSource("", f"{served[1]}/table.tsv", {"t.tsv.gz": None}), tmp_path)
    original = (served[0] / "table.tsv").read_bytes()
    assert gzip.decompress((tmp_path / "t.tsv.gz").read_bytes()) == original


def test_a_table_is_rewritten(served, tmp_path):
    source = CorpusSource("", f"{served[1]}/table.tsv", {"t.gz": None}, columns=("ori", "new"))
    download(source, tmp_path)
    row = json.loads(gzip.decompress((tmp_path / "t.gz").read_bytes()))
    assert row == {"sentence1": "A dog", "sentence2": "A pug", "gold_label": "neutral"}


@pytest.mark.parametrize(("name", "message"), [("corpus.zip", "SHA256"), ("absent", "404")])
def test_a_failed_download_is_an_error_and_leaves_nothing(served, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        download(
            CorpusSource("", f"{served[1]}/{name}", {"f": None}, "0" * 64), tmp_path / "assets"
        )
    assert not list((tmp_path / "assets").iterdir())


def test_the_manifest_matches_the_local_corpora(data_dir, tmp_path):
    for source in read_manifest(MANIFEST) + read_manifest(MANIFEST.with_stem("claims-manifest")):
        copy_local(source, data_dir, tmp_path)
    (med,) = (source for source in read_manifest(MANIFEST) if "med/MED.tsv" in source.files)
    assert hashlib.sha256((tmp_path / "med/MED.tsv").read_bytes()).hexdigest() == med.sha256
    with pytest.raises(InputError, match=r"has no med/MED\.tsv"):
        copy_local(med, tmp_path / "snli", tmp_path)
