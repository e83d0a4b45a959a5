"""One label's features and approved copy, and the draft of its proof."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from random import Random

from labelcheck.domain.packet import Requirement
from labelcheck.evaluation.building.artwork.labels.barcode import choose_number
from labelcheck.evaluation.building.artwork.labels.nutrition import Nutrient, Nutrition, choose_nutrition
from labelcheck.evaluation.building.artwork.sheets import SheetRow
from labelcheck.evaluation.building.catalogue import Entry, Product
from labelcheck.evaluation.building.draft import Draft, Piece
from labelcheck.wording.elements import element_named


class Feature(Enum):
    TABLE = auto()
    ICONS = auto()
    STACKED = auto()
    FLASH = auto()
    VARIETIES = auto()
    FOOTNOTE = auto()
    BARCODE = auto()
    STEPPED = auto()


class Element(StrEnum):
    """What the sheet calls the lines that features add."""

    CAPTION = "Icon caption"
    FLASH = "Flash"
    CLAIM = "Claim"
    FOOTNOTE = "Footnote"
    VARIETY = "Variety"
    VARIETY_ALLERGENS = "Allergen statement for the variety"
    TABLE_TITLE = "Nutrition heading"
    COLUMNS = "Nutrition columns"
    BARCODE = "Barcode"


FRONT, BACK = "Front", "Back"
MARKS = ("*", "†", "¹")
_ON_A_SMALL_LABEL = (Feature.FLASH, Feature.VARIETIES, Feature.FOOTNOTE, Feature.BARCODE)
_ON_A_CARTON = (Feature.TABLE, Feature.ICONS, Feature.STACKED, *_ON_A_SMALL_LABEL)
_CAPTIONS = (
    "No artificial colours",
    "Small batch recipe",
    "Packed by hand",
    "Solar powered kitchen",
    "Family owned",
    "Plastic free pack",
)
_FLASHES = ("New recipe", "Limited edition", "Now 20% bigger", "Great value")
_CLAIMS = (
    ("30% less salt", "Compared with our original recipe."),
    ("Voted best in class", "Survey of 412 shoppers, spring 2025."),
    ("Half the packaging", "By weight, against our previous pack."),
    ("Locally sourced", "From farms within 50 miles."),
)
_VARIETIES = (
    ("Toasted Sesame", "Contains: Sesame, Soy."),
    ("Honey Mustard", "Contains: Mustard, Egg."),
    ("Salted Almond", "Contains: Almonds, Wheat."),
    ("Smoked Cheddar", "Contains: Milk, Barley."),
    ("Spicy Satay", "Contains: Peanuts, Celery."),
)


@dataclass
class Label:
    features: frozenset[Feature]
    draft: Draft
    nutrition: Nutrition
    encoded: str
    """The number in the bars."""
    printings: int
    odd_printing: int | None = None
    """The only printing that has the fault, where the others are right."""

    def pieces(self, element: str) -> list[Piece]:
        return [piece for piece in self.draft.specified if piece.entry and piece.entry.element == element]

    def piece_for(self, row: Nutrient) -> Piece:
        namesakes = [other for other in self.nutrition.rows if other.name == row.name]
        return self.pieces(row.name)[namesakes.index(row)]

    def wording(self, piece: Piece, printing: int) -> str:
        assert piece.entry
        return piece.text if self.odd_printing in (None, printing) else piece.entry.text

    def rows(self) -> list[SheetRow]:
        return [
            SheetRow(entry.panel, entry.element, entry.text, requirement=entry.requirement.value)
            for piece in self.draft.specified
            if (entry := piece.entry)
        ]


def start_label(product: Product, needed: Feature, random: Random) -> Label:
    features, nutrition, number = _features(needed, random), choose_nutrition(random), choose_number(random)
    entries = list(_entries(product, features, nutrition, number, random))
    printings = random.choice((2, 4)) if Feature.STEPPED in features else 1
    label = Label(features, Draft(entries, random), nutrition, number, printings)
    if Feature.TABLE in features:
        # The sheet gives only the figures as copy, but the nutrient's name is printed with them.
        for row in nutrition.rows:
            label.piece_for(row).text = row.text
    return label


def _features(needed: Feature, random: Random) -> frozenset[Feature]:
    if needed is Feature.STEPPED or (needed in _ON_A_SMALL_LABEL and random.random() < 0.2):
        return frozenset({needed, Feature.STEPPED, *random.sample(_ON_A_SMALL_LABEL, 2)})
    return frozenset({needed, *random.sample(_ON_A_CARTON, random.randint(3, 4))})


def _entries(
    product: Product, features: frozenset[Feature], nutrition: Nutrition, number: str, random: Random
) -> Iterator[Entry]:
    back = FRONT if Feature.STEPPED in features else BACK
    # Varieties bring their own flavours and allergens, which the product's would contradict.
    single = Feature.VARIETIES not in features
    yield from _taken(product, FRONT, "brand", "identity", *["flavour"] * single)
    if Feature.FLASH in features:
        yield _mandatory(FRONT, Element.FLASH, random.choice(_FLASHES))
    if Feature.FOOTNOTE in features:
        (claim, footnote), mark = random.choice(_CLAIMS), random.choice(MARKS)
        yield _mandatory(FRONT, Element.CLAIM, claim + mark)
        yield _mandatory(random.choice((FRONT, back)), Element.FOOTNOTE, mark + footnote)
    if Feature.ICONS in features:
        yield from (_mandatory(FRONT, Element.CAPTION, text) for text in random.sample(_CAPTIONS, 3))
    yield from _taken(product, FRONT, "net-quantity")
    if single:
        yield from _taken(product, back, "ingredients", "allergens")
    else:
        for flavour, allergens in random.sample(_VARIETIES, 2):
            yield _mandatory(back, Element.VARIETY, flavour)
            yield _declared(back, Element.VARIETY_ALLERGENS, allergens)
    if Feature.STEPPED not in features:
        yield from _taken(product, back, "storage", "date-code", "distributor")
    if Feature.TABLE in features:
        yield _mandatory(back, Element.TABLE_TITLE, nutrition.title)
        yield _declared(back, Element.COLUMNS, nutrition.heading)
        yield from (_declared(back, row.name, " ".join(row.figures)) for row in nutrition.rows)
    if Feature.BARCODE in features:
        yield _declared(back, Element.BARCODE, number)


def _taken(product: Product, panel: str, *elements: str) -> list[Entry]:
    lines = [entry for entry in product.lines if element_named(entry.element) in elements]
    return [entry.model_copy(update={"panel": panel}) for entry in lines]


def _mandatory(panel: str, element: str, text: str) -> Entry:
    return Entry(panel=panel, requirement=Requirement.MANDATORY, element=element, text=text)


def _declared(panel: str, element: str, text: str) -> Entry:
    return Entry(panel=panel, requirement=Requirement.DECLARED, element=element, text=text)
