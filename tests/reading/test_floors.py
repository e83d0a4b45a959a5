import pytest

from labelcheck import check
from tests.samples import packet_of


def carried(approved, printed):
    rows = [("MANDATORY", "Statement of identity", "Lemon Dressing"), ("ADAPTABLE", "Storage", approved)]
    return check(packet_of(rows, ["Lemon Dressing", printed]), "keyword").lines[1].substance_carried


@pytest.mark.parametrize(
    ("approved", "printed", "expected"),
    [
        (
            "Refrigerate after opening; use within 3 days.",
            "Once opened, keep in the fridge and eat within three days.",
            True,
        ),
        ("Keep cool.", "Keep the dressing cool.", True),
        ("Stir in lemon yoghurt.", "Stir in yoghurt.", False),
        ("Store in a cool, dry place.", "Store in a cool place.", False),
        ("Use within 3 days.", "Use within 3 weeks.", False),
        ("Keep refrigerated. Do not freeze.", "Keep frozen. Do not refrigerate.", False),
        ("Add .5 cup of water.", "Add 5 cup of water.", False),
        ("Do not freeze.", "Freeze.", False),
        ("Keep at -18 °C.", "Keep at 18 °C.", False),
        ("Keep at – 18 °C.", "Keep at 18 °C.", False),
        ("Keep at - 18 °C.", "Store at -18 °C.", True),
        ("Keep in a paper bag.", "Keep in a plastic bag.", False),
        ("Keep until the best-by date.", "Keep until the use-by date.", False),
    ],
)
def test_keyword(approved, printed, expected):
    assert carried(approved, printed) is expected


@pytest.mark.parametrize(
    ("name", "approved", "printed"),
    [
        ("Inte en lager", "Serveras inte kyld.", "Serveras kyld."),
        (
            "A bright dressing of lemons, oil and herbs that is made cold in small batches",
            "Serve cold.",
            "Serve.",
        ),
    ],
)
def test_a_word_is_not_overlooked_merely_because_the_description_has_it(name, approved, printed):
    rows = [("MANDATORY", "Description", name), ("ADAPTABLE", "Serving", approved)]
    assert check(packet_of(rows, [name, printed]), "keyword").lines[1].substance_carried is False
