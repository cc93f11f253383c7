import pytest

from spacy_epr.files.output import drafted


def write_folder(draft, text):
    draft.mkdir()
    (draft / text).write_text(text)


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    folder = tmp_path / "model"
    write_folder(folder, "old")
    with pytest.raises(OSError, match="full"), drafted(folder) as draft:
        write_folder(draft, "broken")
        raise OSError("the disk is full")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "old"]
    with drafted(folder) as draft:
        write_folder(draft, "new")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "new"]


def test_the_only_writer_clears_what_a_killed_run_left(tmp_path):
    killed = drafted(tmp_path / "model", exclusive=True)
    write_folder(killed.__enter__(), "half")
    with drafted(tmp_path / "model", exclusive=True) as draft:
        write_folder(draft, "whole")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "whole"]
