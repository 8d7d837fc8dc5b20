"""The cache of faces, light and models."""

import numpy as np
import pytest

from overtick_client.render import cache
from overtick_client.render.cache import Entry


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERTICK_HOME", str(tmp_path))
    return tmp_path / "cache" / "faces"


def number_from(entry, made):
    return entry.get(lambda: {"number": np.array(made)})["number"]


def test_what_was_made_once_is_read_back():
    assert [number_from(Entry("faces", name), made) for made, name in enumerate("aab")] == [0, 0, 2]


@pytest.mark.parametrize("kept_bytes", [0, 3, 100])
def test_an_entry_that_is_cut_short_is_made_again(folder, kept_bytes):
    number_from(Entry("faces", "a"), 1)
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert [number_from(Entry("faces", "a"), made) for made in (2, 3)] == [2, 2]


def test_an_entry_that_comes_with_a_download_is_not_made_again(folder, tmp_path, monkeypatch):
    number_from(Entry("faces", "a"), 1)
    monkeypatch.setattr(cache, "PREMADE_FOLDER", folder.parent.rename(tmp_path / "premade"))
    assert [number_from(Entry("faces", name), 2) for name in "ab"] == [1, 2]


def test_other_code_makes_its_own_entry(monkeypatch):
    number_from(Entry("faces", "a"), 1)
    monkeypatch.setitem(cache._MAKERS, "faces", ("geom/*.py",))
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    assert number_from(Entry("faces", "a"), 2) == 2


def test_the_number_of_entries_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(cache, "ENTRIES_MAX", 2)
    for name in "abcd":
        number_from(Entry("faces", name), 1)
    assert len(list(folder.iterdir())) == 2


def test_a_cache_that_cannot_be_written_is_reported_and_done_without(folder, caplog):
    folder.parent.write_text("a file where the folder should be")
    assert number_from(Entry("faces", "a"), 7) == 7
    assert str(folder) in caplog.text
