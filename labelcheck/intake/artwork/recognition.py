"""RapidOCR's two networks, driven directly so that each character keeps its place and its confidence."""

import math
import os
from functools import cache
from importlib.metadata import distribution
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels

# What the networks were trained with.
HEIGHT = 48
_STRIDE, _STEP = 32, 8
_KERNEL, _SURE_KERNEL, _UNCLIP = 0.3, 0.5, 1.6
_WIDEST = 4800
_RIVALS = 4
_FORMS = {
    "℃": "°C",
    "℉": "°F",
    "。": ".",
    "、": ",",
    "\u3000": " ",
    "−": "-",
    "∙": "·",
    "・": "·",
    "⁎": "*",
    "μ": "µ",
}
_ALIKE = str.maketrans("‘’′`´“”″–—º⁰·", "'''''\"\"\"--°°•")

Corners = NDArray[np.float32]
threads = -1
"""How many cores one process may use. A worker in a pool sets it to 1."""


class Character(NamedTuple):
    text: str
    x: float
    """How far along the strip it stands, from 0 to 1."""
    confidence: float


@cache
def _network(name: str) -> Any:
    # ONNX Runtime reports usage to its maker unless told not to, before it is imported and after.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, max(threads, 0)
    # Every input has another shape, so an arena would only grow. Spinning would starve the other network.
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    path = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{name}_small.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _alphabet() -> list[str]:
    listed = _network("rec").get_modelmeta().custom_metadata_map["character"].splitlines()
    return ["", *map(_plain, listed), " "]


def _run(name: str, image: NDArray[Any]) -> NDArray[np.float32]:
    batch = image[:, :, ::-1].transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    return np.asarray(_network(name).run(None, {"x": batch})[0][0])


def find_lines(image: Pixels) -> list[Corners]:
    """The four corners of each line of text, clockwise from the top left."""
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(image, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_REPLICATE)
    likely = _run("det", padded)[0, :height, :width]
    count, labels, shapes, _ = cv2.connectedComponentsWithStats((likely > _KERNEL).astype(np.uint8))
    lines = []
    for label in range(1, count):
        x, y, w, h, _ = shapes[label]
        own = labels[y : y + h, x : x + w] == label
        centre, (long, short), angle = cv2.minAreaRect(np.argwhere(own)[:, ::-1].astype(np.float32))
        long, short = long + 1, short + 1
        if min(long, short) >= 3 and likely[y : y + h, x : x + w][own].mean() > _SURE_KERNEL:
            # The network marks a line's core, which is shrunk by a known share.
            grown = _UNCLIP * long * short / (long + short)
            corners = cv2.boxPoints(
                ((centre[0] + x + 0.5, centre[1] + y + 0.5), (long + grown, short + grown), angle)
            )
            lines.append(_clockwise(np.asarray(corners, np.float32)))
    return lines


def _clockwise(corners: Corners) -> Corners:
    x, y = (corners - corners.mean(axis=0)).T
    ring = corners[np.argsort(np.arctan2(y, x))]
    sides = np.roll(ring, -1, axis=0) - ring
    return np.roll(ring, -int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1))), axis=0)


def read_strip(strip: Pixels, stretch: float = 1.0) -> list[Character]:
    """Read one upright line. Stretching it gives the network a second look, with more steps to a letter."""
    steps = math.ceil(strip.shape[1] * HEIGHT / strip.shape[0] * stretch / _STEP)
    size = (min(_WIDEST, max(2, steps) * _STEP), HEIGHT)
    scaled = cv2.resize(
        strip, size, interpolation=cv2.INTER_AREA if strip.shape[0] > HEIGHT else cv2.INTER_CUBIC
    )
    return list(_read(scaled.tobytes()))


def _read(strip: bytes) -> tuple[Character, ...]:
    scores = _run("rec", np.frombuffer(strip, np.uint8).reshape(HEIGHT, -1, 3))
    alphabet, best = _alphabet(), scores.argmax(axis=1)
    characters: list[Character] = []
    for step, index in enumerate(best):
        if not index:
            continue
        confidence = _with_its_twins(scores[step], index)
        if step and index == best[step - 1]:
            characters[-1] = characters[-1]._replace(confidence=max(characters[-1].confidence, confidence))
        else:
            characters.append(Character(alphabet[index], (step + 0.5) / len(best), confidence))
    return tuple(characters)


def _with_its_twins(scores: NDArray[np.float32], index: int) -> float:
    """Doubt between a capital and its small letter, or between two quotation marks, is no doubt about the copy."""
    if scores[index] > T.certain:
        return float(scores[index])
    alphabet = _alphabet()
    rivals = np.argpartition(scores, -_RIVALS)[-_RIVALS:]
    return float(
        sum(scores[each] for each in rivals if shape_of(alphabet[each]) == shape_of(alphabet[index]))
    )


def shape_of(text: str) -> str:
    return text.translate(_ALIKE).lower()


def _plain(character: str) -> str:
    """The network also knows the full-width forms of ASCII, and the one-character degree signs."""
    return chr(ord(character) - 0xFEE0) if "！" <= character <= "～" else _FORMS.get(character, character)
