import pytest

from spacy_epr import InputError
from spacy_epr.files.workflow_files import read_listing


@pytest.mark.parametrize("version", ["format: 1\n", ""])
def test_a_listing_that_names_no_format_is_in_the_first(tmp_path, version):
    (tmp_path / "list.yml").write_text(f"{version}sources: [a]")
    assert read_listing(tmp_path / "list.yml", "manifest", "sources")["sources"] == ["a"]


@pytest.mark.parametrize("text", ["format: 2\nsources: []", "format: 1", "- a", "sources: [a"])
def test_any_other_file_is_refused_by_name(tmp_path, text):
    (tmp_path / "list.yml").write_text(text)
    with pytest.raises(InputError, match=r"list\.yml .* a manifest"):
        read_listing(tmp_path / "list.yml", "manifest", "sources")
