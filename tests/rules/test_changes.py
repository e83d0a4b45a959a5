import pytest

from labelcheck import check
from labelcheck.rules.changes.amounts import amount_changes, disagreements
from tests.samples import packet_of, printed_as, result_of


def changes(element, approved, printed):
    return check(packet_of([("DECLARED", element, approved)], [printed]), "diff").lines[0].changes


def test_lists_name_allergens_first():
    approved, printed = (
        "Ingredients: Sugar, salt, cocoa butter, rice, whey, corn.",
        "Ingredients: Rice, sugar, salt, corn, dates.",
    )
    assert changes("Ingredients", approved, printed) == (
        "major allergen dropped: whey",
        "dropped: cocoa butter",
        "added: dates",
        "moved: rice",
    )
    assert changes("Allergens", "Contains: Egg, Milk.", "Contains: Milk, Egg.") in {
        ("moved: Egg",),
        ("moved: Milk",),
    }


@pytest.mark.parametrize(
    ("approved", "printed", "expected"),
    [
        ("340 g", "430 g", "another value: 340 g, 430 g"),
        ("6.5 oz", "65 oz", "slipped decimal: 6.5 oz, 65 oz"),
        ("9 oz", "9 lb", "another unit: 9 oz, 9 lb"),
        ("16 oz", "1 lb", "the same amount restated: 16 oz, 1 lb"),
        ("18 oz", "1 lb 2 oz", "the same amount restated: 18 oz, 1 lb 2 oz"),
        ("17 oz", "1 lb", "another value and unit: 17 oz, 1 lb"),
        ("1,5 L", "1,500 mL", "the same amount restated: 1,5 L, 1,500 mL"),
        ("8 oz (227 g)", "8 oz", "quantity dropped: 227 g"),
    ],
)
def test_quantities(approved, printed, expected):
    assert amount_changes(approved, printed) == [expected]


@pytest.mark.parametrize(
    ("statement", "disagrees"),
    [
        ("12 oz (340 g)", False),
        ("12 oz (350 g)", False),
        ("12.0 oz (350 g)", True),
        ("12 oz (430 g)", True),
        ("1 lb (453 g)", False),
        ("12 FL. OZ. (355 mL)", False),
        ("1 pint (568 ml)", False),
        ("Net 15 oz (425 g), drained 9 oz (255 g)", False),
        ("6 x 1.5 oz bars, 255 g", False),
    ],
)
def test_ounces_and_grams_allow_for_their_precision(statement, disagrees):
    assert bool(disagreements(statement)) is disagrees


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Use code DIP20", ("offer code",)),
        ("Love it or your money back", ("guarantee",)),
        ("Lowers cholesterol in 3 weeks", ("timed result", "health or efficacy")),
        ("The world's creamiest dip", ("absolute",)),
        ("Since 1952", ()),
    ],
)
def test_claims(text, claims):
    assert result_of(printed_as("    Net Wt", f"    {text}\n    Net Wt")).unapproved[0].claims == claims


def test_a_lost_allergen_is_listed_above_a_moved_recycling_line():
    text = printed_as("    Rinse and recycle the tub.\n", "").replace("Egg, Milk\n", "Egg\n")
    result = result_of(
        text.replace("(227g)\n", "(227g)\n    Rinse and recycle the tub.\n").replace("ORRIN’S", "ORIN’S")
    )
    assert [(x.line, x.severity) for x in result.concerns] == [
        ("S-04", "critical"),
        ("S-01", "major"),
        ("S-06", "minor"),
    ]
