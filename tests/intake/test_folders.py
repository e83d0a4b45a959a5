import pytest

from labelcheck.intake.folders import cases_to_check, find_cases


def folder_of(tmp_path, *names):
    (folder := tmp_path / "in").mkdir()
    for name in names:
        (folder / name).mkdir() if name.endswith("/") else (folder / name).touch()
    return folder


@pytest.mark.parametrize(
    "artwork",
    [
        "oat-v2.pdf",
        "oat-front.png oat-back.png",
        "OAT_Front.pdf oat_BACK.pdf oat_left_side.pdf",
        "oat-v2-front.pdf oat-v2-back.pdf",
        "oat-page1.png oat-page-2.png",
    ],
)
def test_sides_are_one_proof(tmp_path, artwork):
    (case,) = cases_to_check(folder_of(tmp_path, "oat.csv", *artwork.split()))
    assert (case.problem, len(case.artwork)) == (None, len(artwork.split()))


@pytest.mark.parametrize(
    "artwork",
    [
        "oat-v1.pdf oat-v2.pdf",
        "oat.pdf oat-milk.pdf",
        "oat.pdf oat.png",
        "oat.pdf oat-back.pdf",
        "oat-1.pdf oat-2.pdf",
        "oat-front-v1.pdf oat-back-v2.pdf",
        "oat-front.pdf oat-front.png oat-back.pdf",
    ],
)
def test_what_may_be_versions_is_not_read_as_sides(tmp_path, artwork):
    (case,) = cases_to_check(folder_of(tmp_path, "oat.csv", *artwork.split()))
    assert "may be versions or other products" in case.problem


def test_everything_in_a_folder_is_checked_or_named(tmp_path):
    litter = (".DS_Store", "Thumbs.db", "~$oat.xlsx", "key.json", "report.html", "README.md")
    folder = folder_of(tmp_path, "a.txt", "oat.csv", "oat.eps", "round2/", *litter)
    found = {case.files[0].rpartition("in")[2][1:]: bool(case.problem) for case in cases_to_check(folder)}
    assert found == {"a.txt": False, "oat.csv": True, "oat.eps": True, "round2": True}
    assert [case.name for case in find_cases(folder)] == ["a"]
