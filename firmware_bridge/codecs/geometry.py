"""Vectors and rotations in axes that a user names, as OpenXR's."""

from typing import Literal, TypeAlias

import numpy as np

from firmware_bridge.samples import Floats

Direction: TypeAlias = Literal["right", "left", "up", "down", "forward", "back"]
# Where +X, +Y and +Z point.
Axes: TypeAlias = Literal["openxr", "unity"] | tuple[Direction, Direction, Direction]

FORWARD = np.array([0.0, 0.0, -1.0])
_NAMED_AXES = {"openxr": ("right", "up", "back"), "unity": ("right", "up", "forward")}
_IN_OPENXR = {
    "right": (1, 0, 0),
    "left": (-1, 0, 0),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
    "back": (0, 0, 1),
    "forward": (0, 0, -1),
}


def axes_matrix(axes: Axes) -> Floats:
    """`vectors @ axes_matrix(axes)` is in OpenXR's axes."""
    directions = _NAMED_AXES[axes] if isinstance(axes, str) else axes
    matrix = np.array([_IN_OPENXR[direction] for direction in directions], dtype=np.float64)
    if not np.abs(matrix).sum(axis=0).all():
        raise ValueError("Give axes three directions at right angles")
    return matrix


def openxr_quaternions(parts: Floats, axes: Axes) -> Floats:
    """From columns x, y, z and perhaps w. All zeros, which is how devices say unknown, gives NaN."""
    matrix = axes_matrix(axes)
    # In a mirrored frame, the same turn goes the other way round its axis.
    vectors = parts[:, :3] @ (matrix * round(np.linalg.det(matrix)))
    w = parts[:, 3] if parts.shape[1] == 4 else np.sqrt(np.maximum(0, 1 - (vectors**2).sum(axis=1)))
    quaternions = np.column_stack((vectors, w))
    quaternions[~quaternions.any(axis=1)] = np.nan
    return quaternions


def normalised(rows: Floats) -> Floats:
    """NaN for a row of zeros."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, np.nan)


def rotated(quaternions: Floats, vectors: Floats) -> Floats:
    axis = quaternions[:, :3]
    twice_cross = 2 * np.cross(axis, vectors)
    turned: Floats = vectors + quaternions[:, 3:] * twice_cross + np.cross(axis, twice_cross)
    return turned


def yaw_pitch_deg(directions: Floats) -> Floats:
    x, y, z = normalised(directions).T
    return np.column_stack((np.degrees(np.arctan2(x, -z)), np.degrees(np.arctan2(y, np.hypot(x, z)))))
