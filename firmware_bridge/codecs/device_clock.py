"""A device's tick counter, carried on across wraps and reboots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_bridge.contracts import Counts
from firmware_bridge.samples import Block, Floats, Stream

WRAP = 2.0**32
# Beyond this a float no longer holds every whole number.
LARGEST_TICKS = 2.0**53
LATE_LIMIT_S = 1.0
_WRAP_MARGIN_S = 60.0
# The bytes do not say how long a reboot took. This is long enough to read as a break in the stream.
REBOOT_GAP_S = 0.25


class Timed(NamedTuple):
    """Rows of a table, with their times and the newest time so far at each."""

    rows: Floats
    t_s: Floats
    seen_s: Floats
    any_late: bool

    def block(self, stream: Stream, which: NDArray[np.intp], values: Floats) -> Block:
        return Block(stream, self.t_s[which], values, self.seen_s[which] if self.any_late else None)


class DeviceClock:
    """A step back of under a second is a late record, one across 2^32 is a wrap, any other is a reboot.

    One corrupt stamp would look like a long silence or a reboot, so a row that jumps is held until
    the next row shows whether the clock went with it.
    """

    def __init__(self, ticks_per_s: float, counts: Counts) -> None:
        self._ticks_per_s = ticks_per_s
        self._late_limit = LATE_LIMIT_S * ticks_per_s
        self._wrap_margin = _WRAP_MARGIN_S * ticks_per_s
        self._counts = counts
        self._newest: float | None = None
        self._offset = 0.0
        self.held: list[float] | None = None
        self.last_row: list[float] = []

    def place(self, rows: Floats) -> Timed:
        """Time a table whose first column is in ticks."""
        ticks = rows[:, 0]
        if self.held is None and len(rows):
            if self._newest is None:
                self._newest = float(ticks[0])
            newest = np.maximum.accumulate(np.concatenate(((self._newest,), ticks)))
            steps = ticks - newest[:-1]
            if np.count_nonzero(np.abs(steps) < self._late_limit) == len(rows):
                self._newest, self.last_row = float(newest[-1]), rows[-1].tolist()
                t_s = (ticks + self._offset) / self._ticks_per_s
                if not (late := int(np.count_nonzero(steps < 0))):
                    return Timed(rows, t_s, t_s, any_late=False)
                self._counts.late += late
                return Timed(rows, t_s, (newest[1:] + self._offset) / self._ticks_per_s, any_late=True)
        return self._place_one_by_one(rows)

    def is_believed_at_once(self, row: list[float], step_s: float) -> bool:
        """Whether a row that jumps by `step_s` is too urgent to wait for the next."""
        return False

    def _place_one_by_one(self, rows: Floats) -> Timed:
        placed = []
        for row in rows.tolist():
            assert self._newest is not None
            if (held := self.held) is not None:
                self.held = None
                if abs(self._step(held[0], row[0])) < abs(self._step(self._newest, row[0])):
                    placed.append(self._accept(held))
                else:
                    self._counts.damaged += 1
            step = self._step(self._newest, row[0])
            if abs(step) < self._late_limit or self.is_believed_at_once(row, step / self._ticks_per_s):
                placed.append(self._accept(row))
            else:
                self.held = row
        table = np.array(placed).reshape(-1, rows.shape[1] + 2)
        t_s, seen_s = table[:, -2] / self._ticks_per_s, table[:, -1] / self._ticks_per_s
        return Timed(table[:, :-2], t_s, seen_s, any_late=bool((t_s < seen_s).any()))

    def _step(self, before: float, after: float) -> float:
        if WRAP - self._wrap_margin <= before < WRAP and after <= self._wrap_margin:
            return after + WRAP - before
        if after < WRAP and before + WRAP - after < self._late_limit:
            return after - WRAP - before  # late, from before the wrap
        return after - before

    def _accept(self, row: list[float]) -> list[float]:
        assert self._newest is not None
        step = self._step(self._newest, row[0])
        seen, self.last_row = self._newest + self._offset, row
        if step <= -self._late_limit:
            self._counts.reboots += 1
            step = REBOOT_GAP_S * self._ticks_per_s
        elif step < 0:
            self._counts.late += 1
            return [*row, seen + step, seen]
        self._offset += step - (row[0] - self._newest)
        self._newest = row[0]
        return [*row, row[0] + self._offset, row[0] + self._offset]
