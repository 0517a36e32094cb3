"""One gaze stream from two eyes."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from firmware_bridge.samples import PITCH, PUPIL, YAW, Floats

# The samples just before an eye is lost are often wrong already, so one is not enough.
_OFFSET_SAMPLES = 15


class EyeMerger:
    """The mean of two eyes. While one is lost, the other stands in, less its recent offset from that mean.

    The eyes converge, so falling back on one as it is would look like a saccade of a degree or two.
    """

    def __init__(self) -> None:
        self._recent_offsets = {column: np.empty(0) for column in (YAW, PITCH, PUPIL)}

    def merge(self, left: Floats, right: Floats) -> Floats:
        merged = (left + right) / 2
        for column in range(merged.shape[1]):
            one, other = left[:, column], right[:, column]
            alone = np.flatnonzero(np.isnan(one) != np.isnan(other))
            offsets = self._offsets(column, (one - other) / 2, alone)
            merged[alone, column] = np.fmax(one[alone] - offsets, other[alone] + offsets)
        return merged

    def _offsets(self, column: int, offsets: Floats, at: NDArray[np.intp]) -> Floats:
        if column not in self._recent_offsets:
            return np.zeros(len(at))
        both = np.flatnonzero(~np.isnan(offsets))
        recent = self._recent_offsets[column]
        if not len(recent):
            if not len(both):
                return np.zeros(len(at))
            recent = np.resize(offsets[both], _OFFSET_SAMPLES)
        history = np.concatenate((recent, offsets[both]))
        self._recent_offsets[column] = history[-_OFFSET_SAMPLES:].copy()
        windows = sliding_window_view(history, _OFFSET_SAMPLES)[np.searchsorted(both, at)]
        return np.sort(windows, axis=1)[:, _OFFSET_SAMPLES // 2]
