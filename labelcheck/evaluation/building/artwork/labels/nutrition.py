"""The wording and figures of a nutrition table with two columns."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple


class _Language(NamedTuple):
    title: str
    per: str
    portions: tuple[str, ...]
    decimal: str
    energy: str
    nutrients: tuple[str, ...]


_ENGLISH = _Language(
    "Nutrition information",
    "Per",
    ("bar", "serving", "portion"),
    ".",
    "Energy",
    ("Fat", "of which saturates", "Carbohydrate", "of which sugars", "Protein", "Salt"),
)
_OTHERS = (
    _Language(
        "Valeurs nutritionnelles",
        "Pour",
        ("une portion",),
        ",",
        "Énergie",
        ("Matières grasses", "dont acides gras saturés", "Glucides", "dont sucres", "Protéines", "Sel"),
    ),
    _Language(
        "Valori nutrizionali",
        "Per",
        ("porzione",),
        ",",
        "Energia",
        ("Grassi", "di cui acidi grassi saturi", "Carboidrati", "di cui zuccheri", "Proteine", "Sale"),
    ),
    _Language(
        "Nährwerte",
        "Pro",
        ("Portion", "Riegel"),
        ",",
        "Brennwert",
        ("Fett", "davon gesättigte Fettsäuren", "Kohlenhydrate", "davon Zucker", "Eiweiß", "Salz"),
    ),
)
_KJ_PER_KCAL = 4.184


@dataclass(eq=False)
class Nutrient:
    name: str
    figures: list[str]
    named: bool = True
    """False for a second line of figures under the name above."""

    @property
    def text(self) -> str:
        return " ".join([self.name, *self.figures])


@dataclass
class Nutrition:
    title: str
    headings: list[tuple[str, str]]
    """Each in two parts, which may be set on two lines."""
    energy: list[Nutrient]
    weights: list[Nutrient]

    @property
    def rows(self) -> list[Nutrient]:
        return self.energy + self.weights

    @property
    def heading(self) -> str:
        return " ".join(part for heading in self.headings for part in heading)


def choose_nutrition(random: Random) -> Nutrition:
    language = random.choice(_OTHERS) if random.random() < 0.4 else _ENGLISH
    portion = random.choice((25, 30, 40, 45, 60))
    shares = (1, portion / 100)
    fat, carbohydrate, protein = random.uniform(3, 28), random.uniform(12, 55), random.uniform(2, 15)
    saturates, sugars = fat * random.uniform(0.2, 0.6), carbohydrate * random.uniform(0.1, 0.6)
    grams = (fat, saturates, carbohydrate, sugars, protein, random.uniform(0.4, 2.4))
    weights = [
        Nutrient(name, [_weight(amount * share, language.decimal) for share in shares])
        for name, amount in zip(language.nutrients, grams, strict=True)
    ]
    kcal = 9 * fat + 4 * (carbohydrate + protein)
    units = (("kJ", kcal * _KJ_PER_KCAL), ("kcal", kcal)) if random.random() < 0.6 else (("kcal", kcal),)
    energy = [
        Nutrient(language.energy, [f"{amount * share:.0f} {unit}" for share in shares], named=at == 0)
        for at, (unit, amount) in enumerate(units)
    ]
    headings = [
        (language.per, "100 g"),
        (f"{language.per} {random.choice(language.portions)}", f"({portion} g)"),
    ]
    return Nutrition(language.title, headings, energy, weights)


def _weight(grams: float, decimal: str) -> str:
    return f"{grams:.{0 if grams >= 9.95 else 1}f} g".replace(".", decimal)
