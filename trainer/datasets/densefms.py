"""Ryu and Kim's rides: the virtual camera's motion, with FMS ratings twice a second."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edge.alerts.sickness_score import FORECAST_S, SICK_RATING
from edge.features.kinematics import from_rotation_vectors, multiply
from firmware_bridge.errors import FormatError
from firmware_bridge.samples import MAX_RATING, Block, Floats, Stream
from trainer.datasets.archive import unpacked

COLUMN_COUNT = 11
# Most files are in deg/s, with an SD near 30. Some are in rad/s.
RADIANS_BELOW_SD = 5.0
# Faster readings are spikes, from angles that wrapped.
MAX_SPEED_DEG_S = 300.0


def is_sick_soon(t_s: Floats, fms: Floats, sick_s: Floats) -> NDArray[np.bool_]:
    """What the monitor forecasts: a rating of 10 or more, now or at one of `sick_s` within a minute."""
    next_sick_s: Floats = np.append(sick_s, np.inf)[np.searchsorted(sick_s, t_s)]
    return (fms >= SICK_RATING) | (next_sick_s <= t_s + FORECAST_S)


@dataclass(frozen=True)
class Ride:
    name: str
    # File names reuse participant numbers, so people are told apart by gender, MSSQ and age.
    person: str
    mssq: float
    t_s: Floats
    fms: Floats
    turn_deg_s: Floats

    def fms_at(self, t_s: Floats | float) -> Floats:
        return self.fms[np.maximum(np.searchsorted(self.t_s, t_s, side="right") - 1, 0)]

    @property
    def first_sick_s(self) -> float:
        """When the rating first reached 10; infinity if it never did."""
        return float(self.t_s[self.fms >= SICK_RATING].min(initial=np.inf))

    def virtual_pose(self, rate_hz: float = 20.0) -> Block:
        t_s = np.arange(int(self.t_s[-1] * rate_hz) + 1) / rate_hz
        held_deg_s = self.turn_deg_s[np.minimum(np.searchsorted(self.t_s, t_s), len(self.t_s) - 1)]
        orientation = from_rotation_vectors(np.radians(held_deg_s) / rate_hz)
        # A running product by doubling: each pass composes twice as many steps.
        for power in range(len(t_s).bit_length()):
            orientation[2**power :] = multiply(orientation[: -(2**power)], orientation[2**power :])
        return Block(Stream.VIRTUAL, t_s, np.hstack([np.zeros((len(t_s), 3)), orientation]))


def is_densefms(folder: Path) -> bool:
    return any(
        next(folder.glob(pattern), None) for pattern in ("PA*_*.csv", "Dataset/PA*.csv", "*/Dataset/PA*.csv")
    )


def load_rides(path: Path) -> list[Ride]:
    with unpacked(path) as folder:
        rides = [ride for file in sorted(folder.rglob("PA*.csv")) if (ride := _read_ride(file))]
    if not rides:
        raise FormatError(
            f"{path} holds no densefms ride (Dataset/PA*.csv). `edge-trainer datasets` says how to get them."
        )
    return rides


def _read_ride(file: Path) -> Ride | None:
    try:
        with file.open(encoding="utf-8-sig", newline="") as text:
            rows = [row for row in csv.reader(text) if any(row)]
        table = np.array([[float(cell or "nan") for cell in row[:8]] for row in rows]).reshape(len(rows), 8)
        gender, mssq, age = next(row[8:COLUMN_COUNT] for row in rows if any(row[8:]))
        mssq_score = float(mssq or "nan")
    except (ValueError, StopIteration, csv.Error) as error:
        raise FormatError(
            f"{file} is not a densefms ride ({COLUMN_COUNT} columns, no header). Download it again."
        ) from error
    table = table[np.isfinite(table[:, 0]) & (table[:, 1] >= 0) & (table[:, 1] <= MAX_RATING)]
    if len(table) < 20:
        return None
    turn = np.nan_to_num(table[:, 5:8], posinf=0.0, neginf=0.0)
    turn_deg_s = np.degrees(turn) if turn.std() < RADIANS_BELOW_SD else turn
    turn_deg_s /= np.maximum(np.linalg.norm(turn_deg_s, axis=1, keepdims=True) / MAX_SPEED_DEG_S, 1)
    person = f"{gender.strip().lower()}-{mssq_score:g}-{age.strip()}"
    return Ride(file.stem, person, mssq_score, table[:, 0], table[:, 1], turn_deg_s)
