"""Does word overlap give a corpus's labels away?"""

from itertools import product

from labelcheck.evaluation.corpus import Corpus
from labelcheck.wording.phrases import words


def overlap_auc(corpus: Corpus) -> float:
    """The chance that a harmless rewording shares more of its words than a changed one does. 0.5 is a coin toss."""
    shares: dict[bool | None, list[float]] = {True: [], False: []}
    for name in corpus.names:
        approved = {line.id: line.text for line in corpus.load(name).specification.lines}
        truth = corpus.truth(name)
        for line in truth.lines if truth else ():
            if line.rewording:
                a, b = (
                    {w for w in words(text) if w[0].isalnum()}
                    for text in (approved[line.line], line.printed_line or "")
                )
                shares[line.substance_carried].append(len(a & b) / len(a | b))
    wins = [
        (harmless > changed) + (harmless == changed) / 2
        for harmless, changed in product(shares[True], shares[False])
    ]
    return sum(wins) / len(wins)
