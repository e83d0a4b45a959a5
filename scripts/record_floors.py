"""Record the floors again on every in-sample corpus: `make floors`. No other run is ever replaced."""

from labelcheck import run
from labelcheck.evaluation.corpus import Corpus, shipped_corpora
from labelcheck.evaluation.records import SUFFIX
from labelcheck.reading.readers import FLOORS
from labelcheck.resources import bundled

for name in shipped_corpora():
    key = Corpus(name).key
    for floor in FLOORS if key and key.in_sample else ():
        bundled("runs", f"{name}-{floor}{SUFFIX}").unlink(missing_ok=True)
        print(run(name, floor, out=bundled("runs")).path)
