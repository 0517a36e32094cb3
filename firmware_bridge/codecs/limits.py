"""What a headset's sensors can really read. Without a checksum, this is all that tells data from noise."""

import numpy as np
from numpy.typing import NDArray

from firmware_bridge.samples import Floats, Stream

_QUATERNION = (1.1,) * 4
LARGEST: dict[Stream, tuple[float, ...]] = {
    # A strange openness or pupil is the tracker's way to say unknown, and does not spoil the gaze.
    Stream.GAZE: (180.0, 90.0, 1e4, 1e4, 1e4),
    Stream.HEAD: (1e4, 1e4, 1e4, *_QUATERNION),
    Stream.IMU: (100.0, 100.0, 100.0, 2000.0, 2000.0, 2000.0),
    Stream.VIRTUAL: (1e8, 1e8, 1e8, *_QUATERNION),
}
_UNIT_TOLERANCE = 0.1
_SUM = np.ones(4)
_OPENNESS_OVERSHOOT = 0.5
_PUPIL_RANGE_MM = (0.5, 12.0)


def is_not_unit(quaternions: Floats) -> NDArray[np.bool_]:
    """False for an unknown quaternion."""
    squared_norms: Floats = (quaternions * quaternions).dot(_SUM)
    return np.abs(squared_norms - 1.0) > _UNIT_TOLERANCE


def is_absurd(stream: Stream, values: Floats) -> NDArray[np.bool_]:
    absurd: NDArray[np.bool_] = np.any(np.abs(values) > LARGEST[stream], axis=1)
    if stream in (Stream.HEAD, Stream.VIRTUAL):
        absurd |= is_not_unit(values[:, 3:])
    return absurd


def tidy_gaze(gaze: Floats) -> Floats:
    """In place: a lost eye loses yaw, pitch and pupil together, and stand-ins for unknown become NaN."""
    if len(lost := np.isnan(gaze[:, 0] + gaze[:, 1]).nonzero()[0]):
        gaze[lost[:, None], (0, 1, 3)] = np.nan
    openness, pupil_mm = gaze[:, 2], gaze[:, 3]
    openness[np.abs(openness - 0.5) > 0.5 + _OPENNESS_OVERSHOOT] = np.nan
    np.minimum(np.maximum(openness, 0.0), 1.0, out=openness)
    pupil_mm[(pupil_mm < _PUPIL_RANGE_MM[0]) | (pupil_mm > _PUPIL_RANGE_MM[1])] = np.nan
    return gaze
