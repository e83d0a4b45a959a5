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
        return _ask_model(rewordings, [THRESHOLD] * len(rewordings))


class Local(ModelAlone):
    name = "local"

    def judge(self, rewordings: Sequence[Rewording], packet: Packet) -> list[Verdict]:
        settled = [_settle(each) for each in rewordings]
        rest = [each for each, verdict in zip(rewordings, settled, strict=True) if verdict is None]
        judged = iter(_ask_model(rest, [_weaker_threshold(each) for each in rest]))
        return [verdict or next(judged) for verdict in settled]


def _settle(rewording: Rewording) -> Verdict | None:
    return veto(rewording) if is_english(rewording.line.text) and is_english(rewording.printed) else _FOREIGN


def _weaker_threshold(rewording: Rewording) -> float:
    """What the weaker direction must reach. With the same concepts on both sides, nothing was added or lost."""
    approved, printed = rewording.line.text, rewording.printed
    if keywords(approved).keys() != keywords(printed).keys():
        return THRESHOLD
    # Note-like copy ("Use by: see lid") entails very little.
    return 0.0 if ":" in approved + printed else 0.5


def _ask_model(rewordings: Sequence[Rewording], weaker: list[float]) -> list[Verdict]:
    """The second direction is run only where the first has not already decided."""
    forward = entailment([(each.line.text, each.printed) for each in rewordings])
    carried = [score >= THRESHOLD for score in forward]
    undecided = [at for at, least in enumerate(weaker) if forward[at] >= least and (least or not carried[at])]
    back = entailment([(rewordings[at].printed, rewordings[at].line.text) for at in undecided])
    for at, score in zip(undecided, back, strict=True):
        carried[at] = score >= (weaker[at] if carried[at] else THRESHOLD)
    return [Verdict(True) if passed else MODEL_ALONE for passed in carried]
