"""Laying a plan out as boxes and arrows, one layer for each depth of dependency."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from unicodedata import east_asian_width

from planact.state import Step

# All in pixels. The template places its text by `_FONT`, `_LINE` and `_PADDING` too.
_FONT, _LINE, _PADDING, _HEADER = 13, 19, 14, 42
_PAGE, _NARROWEST, _WIDEST = 880, 184, 260
_LAYER_GAP, _GAP, _LANE = 44, 16, 4
_SIDE_BY_SIDE, _MOST_LINES, _STATUS_ROOM = 4, 5, 80
_PIECES = re.compile(r"[!-~\u00c0-\u052f]{1,16}|[（《“]?.[，。、；：？！）》”]?")


@dataclass(frozen=True)
class Box:
    step: Step
    name: str
    lines: list[str]
    x: float
    y: float


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    box_width: float
    box_height: float
    boxes: list[Box]
    arrows: list[str]
    """SVG paths."""


def draw(plan: Mapping[str, Step]) -> Diagram:
    """A plan runs left to right, or downwards where that fits a page better."""
    depths = _depths(plan)
    layers = _layers(plan, depths)
    breadth = max(sum(depths[name] == depth for name in layer) for depth, layer in enumerate(layers))
    down = breadth <= _SIDE_BY_SIDE and (len(layers) <= breadth or len(layers) > _SIDE_BY_SIDE)
    columns, gap = (breadth, _GAP) if down else (len(layers), _LAYER_GAP)
    width = max(_NARROWEST, min(_WIDEST, (_PAGE + gap) // columns - gap))
    labels = {name: _wrap(step.task, width - 2 * _PADDING, _MOST_LINES) for name, step in plan.items()}
    height = _HEADER + _LINE * max(map(len, labels.values()))
    length, girth = (height, width) if down else (width, height)

    sizes = [[girth if depths[name] == depth else _LANE for name in layer] for depth, layer in enumerate(layers)]
    spans = [sum(layer) + _GAP * (len(layer) - 1) for layer in sizes]
    middles = {}
    for depth, layer in enumerate(layers):
        edge = (max(spans) - spans[depth]) / 2
        for name, size in zip(layer, sizes[depth], strict=True):
            middles[name, depth] = edge + size / 2
            edge += size + _GAP

    def point(along: float, across: float) -> tuple[float, float]:
        return (across, along) if down else (along, across)

    def arrow(source: str, target: str) -> str:
        stops = [middles[source, depth] for depth in range(depths[source], depths[target])]
        curves = []
        for depth, (a, b) in enumerate(pairwise([*stops, middles[target, depths[target]]]), depths[source]):
            start = depth * (length + _LAYER_GAP) + length
            bend, end = start + _LAYER_GAP / 2, start + _LAYER_GAP
            points = point(start, a), point(bend, a), point(bend - 8, b), point(end - 8, b), point(end - 1, b)
            curves.append("{} C{} {} {} L{}".format(*(f"{x:g},{y:g}" for x, y in points)))
        return "M" + " L".join(curves)

    boxes = [
        Box(
            plan[name],
            "".join(_wrap(name, width - 2 * _PADDING - _STATUS_ROOM, 1)),
            labels[name],
            *point(depth * (length + _LAYER_GAP), middles[name, depth] - girth / 2),
        )
        for name, depth in depths.items()
    ]
    arrows = [arrow(other, name) for name in plan for other in plan[name].after if depths[other] < depths[name]]
    return Diagram(*point(len(layers) * (length + _LAYER_GAP) - _LAYER_GAP, max(spans)), width, height, boxes, arrows)


def _depths(plan: Mapping[str, Step]) -> dict[str, int]:
    depths: dict[str, int] = {}
    while left := [name for name in plan if name not in depths]:
        ready = [name for name in left if all(other in depths for other in plan[name].after)]
        depths |= dict.fromkeys(ready or left, max(depths.values(), default=-1) + 1)
    return depths


def _layers(plan: Mapping[str, Step], depths: Mapping[str, int]) -> list[list[str]]:
    """A step also keeps a lane in each layer that its arrows cross, so that none passes behind a box."""
    layers = [[name for name in plan if depths[name] == 0]]
    for depth in range(1, max(depths.values()) + 1):
        above = {name: place for place, name in enumerate(layers[-1])}
        needed = {other for name in plan if depths[name] > depth for other in plan[name].after}
        places = {
            name: fmean([above[other] for other in step.after if other in above] or [0])
            for name, step in plan.items()
            if depths[name] == depth
        } | {name: place for name, place in above.items() if name in needed}
        layers.append(sorted(places, key=places.__getitem__))
    return layers


def _wrap(text: str, room: float, most: int) -> list[str]:
    """SVG does not wrap text. Lines break between words, and between Chinese characters."""
    lines = [""]
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    for piece in _PIECES.findall(" ".join(printable.split())):
        for part in [piece] if _width(piece) <= room and most > 1 else piece:
            if _width(lines[-1] + part) <= room:
                lines[-1] += part
            elif len(lines) < most:
                lines.append(part.lstrip())
            else:
                return [*lines[:-1], lines[-1][:-1] + "…"]
    return lines


def _width(text: str) -> float:
    """The reader's font is unknown, so this errs on the wide side."""

    def ems(letter: str) -> float:
        if east_asian_width(letter) in "WF" or letter in "MWmw@%—…":
            return 1.02
        return 0.36 if letter in " fijlt.,:;'" else 0.76 if letter.isupper() else 0.63

    return _FONT * sum(map(ems, text))
