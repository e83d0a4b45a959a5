"""RapidOCR's two networks, driven directly so that each character keeps its place and its confidence."""

import math
import os
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.intake.artwork.fragment import Pixels

HEIGHT = 48
Corners = NDArray[np.float32]
threads = -1
"""How many cores one process may use. A worker in a pool sets it to 1."""


class Character(NamedTuple):
    text: str
    x: float
    """How far along the strip it stands, from 0 to 1."""
    confidence: float


@cache
def _networks() -> tuple[Any, Any]:
    # ONNX Runtime reports usage to its maker unless told not to, before it is imported and after.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    engine = RapidOCR(
        params={
            "Global.log_level": "critical",
            "Det.limit_side_len": 64,
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        }
    )
    # It loads each network when first used.
    engine(np.zeros((64, 64, 3), np.uint8), use_det=True, use_cls=False, use_rec=False)
    engine(np.zeros((HEIGHT, 64, 3), np.uint8), use_det=False, use_cls=False, use_rec=True)
    return engine.text_det, engine.text_rec


def find_lines(image: Pixels) -> list[Corners]:
    """The four corners of each line of text, clockwise from the top left."""
    boxes = _networks()[0](image[:, :, ::-1]).boxes
    return [] if boxes is None else [np.asarray(box, dtype=np.float32) for box in boxes]


def read_strip(strip: Pixels, stretch: float = 1.0) -> list[Character]:
    """Read one upright line. Stretching it gives the network a second look, with more steps to a letter."""
    recogniser = _networks()[1]
    width = min(4000, max(16, math.ceil(strip.shape[1] * HEIGHT / strip.shape[0] * stretch / 8) * 8))
    shrinking = strip.shape[0] > HEIGHT
    scaled = cv2.resize(
        strip, (width, HEIGHT), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    )
    scores = recogniser.session((scaled[:, :, ::-1].transpose(2, 0, 1)[None] / 127.5 - 1).astype(np.float32))[
        0
    ]
    alphabet, best = recogniser.postprocess_op.character, scores.argmax(axis=1)
    characters: list[Character] = []
    for step, index in enumerate(best):
        if index and step and index == best[step - 1]:
            characters[-1] = characters[-1]._replace(
                confidence=max(characters[-1].confidence, float(scores[step, index]))
            )
        elif index:
            characters.append(
                Character(_plain(alphabet[index]), (step + 0.5) / len(best), float(scores[step, index]))
            )
    return characters


def _plain(character: str) -> str:
    """The network also knows the full-width forms of ASCII, and the one-character degree signs."""
    if "！" <= character <= "～":
        return chr(ord(character) - 0xFEE0)
    return {"℃": "°C", "℉": "°F", "。": ".", "、": ",", "\u3000": " "}.get(character, character)
