import pytest

from labelcheck import LabelcheckError, check, load_rulebook
from labelcheck.reading import entailment, local
from labelcheck.reading.models.readers import Lean, Whole
from labelcheck.reading.readers import default_reader
from tests.mock_provider import MockProvider
from tests.samples import needs, packet_of


def storage(approved, printed):
    return packet_of([("ADAPTABLE", "Storage", approved)], [printed])


@pytest.fixture
def extra():
    needs(entailment.is_installed(), "The local extra is not installed.")


@pytest.mark.parametrize(
    ("printed", "changes"),
    [
        ("The bag should be sealed again and kept away from onions.", ()),
        ("Away from onions: reseal bag.", ()),
        (
            "Reseal the bag and keep it away from children.",
            ("the model alone judged that the meaning changed",),
        ),
    ],
)
def test_the_real_model(extra, printed, changes):
    assert (
        check(storage("Reseal the bag and keep it away from onions.", printed), "local").lines[0].changes
        == changes
    )


def test_remembering_positions_changes_no_score(extra):
    pair = [("Keep cool.", "Store somewhere cool.")]
    entailment._load.cache_clear()
    assert entailment.entailment(pair) == entailment.entailment(pair)


def test_a_line_too_long_to_read_whole_is_held(extra):
    assert entailment.entailment([("Keep cool. " * 200, "Keep cool.")]) == [0]


def test_the_model_is_not_loaded_for_what_code_settles(monkeypatch):
    monkeypatch.setattr(local, "is_installed", lambda: True)
    monkeypatch.setattr(entailment, "_load", lambda: pytest.fail("The model was loaded."))
    assert check(storage("Keep chilled.", "Keep frozen."), "local").lines[0].changes == (
        "storage place: keep chilled, frozen",
    )
    foreign = check(storage("Conserver au frais et au sec.", "Conserver au sec et au frais."), "local").lines[
        0
    ]
    assert "English only" in foreign.changes[0]


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(entailment, "find_spec", lambda name: None)
    assert default_reader() == "keyword"
    with pytest.raises(LabelcheckError, match=r"pip install"):
        check(storage("Keep cool.", "Keep cool."), "local")


def test_a_folder_with_no_model_is_a_clear_error(extra, monkeypatch, tmp_path):
    monkeypatch.setenv("LABELCHECK_LOCAL_MODEL", str(tmp_path))
    with pytest.raises(LabelcheckError, match="could not be loaded"):
        entailment._load.__wrapped__()


@pytest.mark.parametrize(("kind", "calls"), [(Lean, 0), (Whole, 1)])
def test_no_model_overrides_a_veto(kind, calls):
    mock = MockProvider()
    answer = mock.reader(kind).answer(storage("Use within 3 days.", "Use within 3 weeks."), load_rulebook())
    assert (answer.result.hold_lines, len(mock.requests)) == (("S-01",), calls)
