"""The text of scans, photographs and pictures, which takes the `ocr` extra."""

import cmath
import threading
from functools import cache
from hashlib import sha256
from importlib import import_module
from statistics import median
from typing import Any

from cachetools import LRUCache, cached
from PIL import Image

from planact.deadline import check_cancelled
from planact.errors import MissingPackage, explain_imports
from planact.formats.pages.phrases import Phrase, lines_of

SIDE = 2000
"""Pixels along a picture's longer side. That is about 170 to an inch of paper."""
_ILLEGIBLE = "(illegible)"
_SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,
    "Global.text_score": 0.0,
    "Det.limit_type": "max",
    "Det.limit_side_len": SIDE,
    # More would compete with the model's server, and on a busy machine they take several times as long.
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
}


def missing() -> str:
    """How to add the extra, if it is not there."""
    try:
        with explain_imports("Reading scans and pictures", extra="ocr"):
            import_module("onnxruntime")
            import_module("rapidocr")
    except MissingPackage as error:
        return str(error)
    return ""


# A long scan outlasts a tool's deadline, and the next call then goes on from where this one stopped.
@cached(LRUCache(2000), key=lambda image: sha256(image.tobytes()).digest(), lock=threading.Lock())
def recognize(image: Image.Image) -> list[Phrase]:
    """Nothing, unless most of the text is legible with some side up."""
    for turn in (0, 90, 180, 270):
        check_cancelled()
        found = _engine()(image.rotate(turn, expand=True))
        if not getattr(found, "txts", None):
            break
        boxes = (found.boxes[..., 0] + 1j * found.boxes[..., 1]).tolist()
        phrases = _levelled(list(zip(found.txts, found.scores, boxes, strict=True)))
        legible = [phrase for phrase in phrases if phrase.text != _ILLEGIBLE and phrase.width > phrase.height]
        if 2 * sum(map(_length, legible)) > sum(map(_length, phrases)):
            return _by_column(phrases)
    return []


def _levelled(found: list[tuple[str, float, list[complex]]]) -> list[Phrase]:
    """Paper seldom lies straight. Long lines show its slope. Without any, take the one that gives the fewest lines."""
    edges = [box[1] - box[0] for _, _, box in found if abs(box[1] - box[0]) > 10 * abs(box[3] - box[0])]
    slopes = [median(map(cmath.phase, edges))] if edges else sorted((step / 200 for step in range(-30, 31)), key=abs)
    turned = (
        [_phrase(text, score, [corner / cmath.rect(1, slope) for corner in box]) for text, score, box in found]
        for slope in slopes
    )
    return min(turned, key=lambda phrases: len(lines_of(phrases)))


def _phrase(text: str, score: float, corners: list[complex]) -> Phrase:
    width, height, middle = abs(corners[1] - corners[0]), abs(corners[3] - corners[0]), sum(corners) / 4
    # In a script that it does not know, the model is sure of a few signs and skips the rest.
    if score < 0.8 or len(text.replace(" ", "")) * height < 0.6 * width:
        text = _ILLEGIBLE
    # The boxes have a margin, by which one line overlaps the next.
    top, bottom = middle.imag - 0.4 * height, middle.imag + 0.4 * height
    return Phrase(text.strip(), middle.real - width / 2, middle.real + width / 2, top, bottom)


def _length(phrase: Phrase) -> float:
    return max(phrase.width, phrase.height)


def _by_column(phrases: list[Phrase]) -> list[Phrase]:
    """A picture has no order of drawing. Where many long lines start at one edge after another, those are columns."""
    phrases = [phrase for line in lines_of(phrases) for phrase in line]
    long = sorted((phrase for phrase in phrases if phrase.width > 12 * phrase.height), key=lambda phrase: phrase.left)
    edges: list[float] = []
    for first, sixth in zip(long, long[5:], strict=False):
        if sixth.left - first.left < first.height and (not edges or first.left > edges[-1] + 12 * first.height):
            edges.append(first.left - first.height)
    keys, band = {}, 0
    for phrase in phrases:
        spans = any(phrase.left < edge < phrase.right - phrase.height for edge in edges[1:])
        keys[phrase] = band + spans, sum(edge < phrase.left for edge in edges[1:])
        band += 2 * spans
    return [phrase._replace(order=order) for order, phrase in enumerate(sorted(phrases, key=keys.__getitem__))]


@cache
def _engine() -> Any:
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    return RapidOCR(params=_SETTINGS)
