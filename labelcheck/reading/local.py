"""The `local` reader: slots that veto, then an entailment model. Each half also stands alone, as a yardstick."""

from collections.abc import Sequence

from labelcheck.domain.packet import Packet
from labelcheck.errors import Halt
from labelcheck.reading.entailment import INSTALL, entailment, is_installed, model_identity
from labelcheck.reading.reader import MODEL_ALONE, Rewording, RewordingJudge, Verdict, veto
from labelcheck.wording.keywords import keywords
from labelcheck.wording.language import is_english

THRESHOLD = 0.9
_FOREIGN = Verdict(
    False, "reworded in a language that this reader does not know: it reads English only", True
)


class RulesAlone(RewordingJudge):
    name = "local-rules"

    def judge(self, rewordings: Sequence[Rewording], packet: Packet) -> list[Verdict]:
        return [_settle(each) or Verdict(True) for each in rewordings]


class ModelAlone(RewordingJudge):
    name = "local-model"

    def __init__(self) -> None:
        if not is_installed():
            raise Halt(INSTALL)

    @property
    def settings(self) -> dict[str, str]:
        return model_identity() | {"threshold": str(THRESHOLD)}

    def judge(self, rewordings: Sequence[Rewording], packet: Packet) -> list[Verdict]:
        return _ask_model(rewordings, [False] * len(rewordings))


class Local(ModelAlone):
    name = "local"

    def judge(self, rewordings: Sequence[Rewording], packet: Packet) -> list[Verdict]:
        settled = [_settle(each) for each in rewordings]
        rest = [each for each, verdict in zip(rewordings, settled, strict=True) if verdict is None]
        # With the same concepts on both sides nothing can have been added or lost, only rearranged, and that
        # fails in both directions. Asking for one spares terse copy ("Use by: see lid"), which entails little.
        same = [keywords(each.line.text).keys() == keywords(each.printed).keys() for each in rest]
        judged = iter(_ask_model(rest, same))
        return [verdict or next(judged) for verdict in settled]


def _settle(rewording: Rewording) -> Verdict | None:
    return veto(rewording) if is_english(rewording.line.text) and is_english(rewording.printed) else _FOREIGN


def _ask_model(rewordings: Sequence[Rewording], one_way_will_do: list[bool]) -> list[Verdict]:
    """The second direction is run only where the first has not already decided."""
    carried = [score >= THRESHOLD for score in entailment([(x.line.text, x.printed) for x in rewordings])]
    undecided = [at for at, either in enumerate(one_way_will_do) if carried[at] != either]
    back = entailment([(rewordings[at].printed, rewordings[at].line.text) for at in undecided])
    for at, score in zip(undecided, back, strict=True):
        carried[at] = score >= THRESHOLD
    return [Verdict(True) if passed else MODEL_ALONE for passed in carried]
