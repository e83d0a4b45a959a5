import os

import pytest

from labelcheck import LabelcheckError, check, load_proof
from labelcheck.errors import OurFault
from labelcheck.intake.artwork import cache, pages
from labelcheck.intake.artwork.cache import DiskCache, MemoryCache
from labelcheck.intake.artwork.proof import read_artwork
from tests.drawing import NAME, pdf, sheet
from tests.samples import command, findings


@pytest.fixture
def artwork(tmp_path):
    (path := tmp_path / "pack.pdf").write_bytes(pdf([(20, 100, "Oat Bar")]).data)
    return path


@pytest.fixture
def readings(monkeypatch):
    names, read_pages = [], pages.read_pages
    monkeypatch.setattr(pages, "read_pages", lambda file: names.append(file.name) or read_pages(file))
    return names


def test_a_corrected_sheet_costs_no_second_reading(artwork, readings):
    assert findings(check(load_proof(sheet(("Product name", "Oat Bars")), artwork), "keyword"))
    second = load_proof(sheet(NAME), artwork)
    assert (len(readings), findings(check(second, "keyword"))) == (1, {})
    assert second == load_proof(sheet(NAME), artwork, cache=MemoryCache(0))


def test_another_file_or_another_extractor_is_read_afresh(artwork, readings, monkeypatch):
    load_proof(sheet(NAME), artwork)
    monkeypatch.setattr(cache, "extractor_version", lambda: "later")
    load_proof(sheet(NAME), artwork)
    artwork.write_bytes(pdf([(20, 100, "Oat Bun")]).data)
    assert load_proof(sheet(NAME), artwork).proof.lines[0].text == "Oat Bun"
    assert len(readings) == 3


def test_an_upload_never_reaches_the_disk(tmp_path, readings):
    upload, kept = pdf([(20, 100, "Oat Bar")]), MemoryCache()
    for options in ({}, {"cache": kept}, {"cache": kept}):
        load_proof(sheet(NAME), upload, **options)
    assert (len(readings), list(tmp_path.rglob("*"))) == (2, [])


def test_a_damaged_entry_is_read_again(artwork):
    first = load_proof(sheet(NAME), artwork)
    (entry,) = DiskCache().folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:40])
    assert load_proof(sheet(NAME), artwork) == first


def test_what_was_used_longest_ago_goes_first():
    kept, page = DiskCache(), read_artwork([pdf([(20, 100, "Oat Bar")])])
    for age, key in enumerate("ab"):
        kept.put(key, page)
        os.utime(kept.folder / f"{key}.json.gz", (age, age))
    kept.get("a")
    kept.limit = sum(kept.sizes())
    kept.put("c", page)
    assert [kept.get(key) for key in "abc"] == [page, None, page]


def test_the_command_shows_and_clears_it(artwork):
    load_proof(sheet(NAME), artwork)
    assert "1 file, 0.0 of 200 MB" in command("cache").stdout
    assert "0 files" in command("cache", "--clear").stdout


def test_its_limit_can_be_nothing_and_must_be_a_number(artwork, monkeypatch):
    monkeypatch.setenv("LABELCHECK_CACHE_MB", "0")
    load_proof(sheet(NAME), artwork)
    assert DiskCache().sizes() == []
    monkeypatch.setenv("LABELCHECK_CACHE_MB", "lots")
    with pytest.raises(LabelcheckError, match="whole number"):
        load_proof(sheet(NAME), artwork)


def test_a_bug_of_ours_is_not_blamed_on_the_file(artwork, monkeypatch):
    monkeypatch.setattr(pages, "live_text", lambda inspected: [][0])
    with pytest.raises(OurFault, match=r"a fault in labelcheck \(IndexError\) and not in the file"):
        load_proof(sheet(NAME), artwork)
    monkeypatch.setenv("LABELCHECK_TRACEBACK", "1")
    with pytest.raises(IndexError):
        load_proof(sheet(NAME), artwork)
