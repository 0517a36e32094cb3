"""Beyond the ten features: long closures, and how far and fast the lids move where there is openness."""

from collections import deque
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from edge.features.eye.event import EyeEvent
from edge.features.eye.window import WINDOW_S
from firmware_bridge.samples import OPENNESS, Block

LONG_CLOSURE_S = 0.5
# How long before they count as shut the lids may have begun to fall.
LEAD_IN_S = 0.5
# Enough one-second blocks for the longest blink and its lead-in.
KEPT_BLOCKS = 5
# Speed is taken over the middle half of the fall, as a peak would depend on the sample rate.
FALL_BEGUN, FALL_DONE = 0.25, 0.75


class _Shape(NamedTuple):
    end_s: float
    is_long: bool
    # As a share of the open level, and such shares a second.
    amplitude: float | None = None
    closing_speed_per_s: float | None = None


class BlinkShapes:
    def __init__(self) -> None:
        self._blocks: deque[Block] = deque(maxlen=KEPT_BLOCKS)
        self._shapes: deque[_Shape] = deque()
        self._features = self._summary()

    def add(self, block: Block, blinks: Sequence[EyeEvent], open_level: float) -> None:
        self._blocks.append(block)
        if blinks:
            recent = Block.join(self._blocks)
            self._shapes.extend(_measure(blink, recent, open_level) for blink in blinks)
            self._features = self._summary()

    def features(self, end_s: float) -> dict[str, float]:
        while self._shapes and self._shapes[0].end_s <= end_s - WINDOW_S:
            self._shapes.popleft()
            self._features = self._summary()
        return self._features

    def _summary(self) -> dict[str, float]:
        features = {"long_closure_count": float(sum(shape.is_long for shape in self._shapes))}
        if amplitudes := [shape.amplitude for shape in self._shapes if shape.amplitude]:
            features["blink_amplitude"] = fmean(amplitudes)
        if speeds := [shape.closing_speed_per_s for shape in self._shapes if shape.closing_speed_per_s]:
            features["lid_speed_per_s"] = fmean(speeds)
        return features


def _measure(blink: EyeEvent, recent: Block, open_level: float) -> _Shape:
    shape = _Shape(blink.end_s, blink.end_s - blink.start_s >= LONG_CLOSURE_S)
    lead_in, first, stop = recent.t_s.searchsorted((blink.start_s - LEAD_IN_S, blink.start_s, blink.end_s))
    depth = 1 - recent.values[lead_in:stop, OPENNESS] / open_level
    first -= lead_in
    amplitude = float(np.fmax.reduce(depth[first:], initial=0.0))
    if not amplitude:
        return shape
    done = first + (depth[first:] >= FALL_DONE * amplitude).argmax()
    still_open = (depth[:done] <= FALL_BEGUN * amplitude).nonzero()[0]
    if not len(still_open):
        return shape._replace(amplitude=amplitude)
    fall = slice(still_open[-1], done + 1)
    marks = FALL_BEGUN * amplitude, FALL_DONE * amplitude
    begun_s, done_s = np.interp(marks, np.fmax.accumulate(depth[fall]), recent.t_s[lead_in:][fall]).tolist()
    return shape._replace(amplitude=amplitude, closing_speed_per_s=(marks[1] - marks[0]) / (done_s - begun_s))
