"""A table read through its mapping, as a recorded file."""

from collections.abc import Iterator

import numpy as np

from firmware_bridge.codecs.two_eyes import EyeMerger
from firmware_bridge.contracts import Counts
from firmware_bridge.files.errors import NoSamplesError
from firmware_bridge.files.mapped.columns import Columns, plan_columns
from firmware_bridge.files.mapped.gaze import EyeReader, GapFiller
from firmware_bridge.files.mapped.mapping import EyeRows, Mapping
from firmware_bridge.files.mapped.motion import PoseReader, read_imu
from firmware_bridge.files.mapped.timing import RowClock
from firmware_bridge.files.tables.numbers import NumberReader
from firmware_bridge.files.tables.table import Table
from firmware_bridge.samples import Block, Floats, Item, Stream


class TableFile:
    def __init__(self, table: Table, mapping: Mapping, format_name: str) -> None:
        if not table.first_rows:
            raise NoSamplesError(f"{table.path} has a header but no samples. Check that the recording ran.")
        self.format_name = format_name
        self.counts = Counts()
        self.shared_clock = mapping.time.shared_clock
        self._table = table
        self._mapping = mapping

    def batches(self) -> Iterator[list[Item]]:
        self.counts = Counts()
        yield from self._batches()
        if not self.counts.decoded:
            raise NoSamplesError(
                f"{self._table.path} has rows, but none is a valid sample in the layout {self.format_name}. "
                "Check that the device was tracking, and that no column is empty."
            )

    def _pieces(self) -> Iterator[Columns]:
        wanted, columns = plan_columns(self._mapping, self._table)
        for rows in NumberReader(self._table, wanted, self.counts).pieces():
            piece = columns.of(rows)
            yield piece.of(rows[piece.meets(self._mapping.only)]) if self._mapping.only else piece

    def _batches(self) -> Iterator[list[Item]]:
        eye_rows = self._mapping.eye_rows
        clock = RowClock(self._mapping.time, self._table.path, self.counts)
        streams = _Streams(self._mapping, self._table)
        for piece in _side_by_side(self._pieces(), eye_rows) if eye_rows else self._pieces():
            t_s, rows = clock.place(piece.numbers)
            if not len(rows):
                continue
            views = [piece.of(part) for part in np.hsplit(rows, 2 if eye_rows else 1)]
            if blocks := streams.blocks(t_s, views):
                self.counts.decoded += len(rows)
                yield blocks


def _side_by_side(pieces: Iterator[Columns], eye_rows: EyeRows) -> Iterator[Columns]:
    """Each left eye's row, with the right eye's that follows it."""
    carried: list[Floats] = []
    for piece in pieces:
        rows = np.concatenate((*carried, piece.numbers))
        carried = [rows[-1:]]
        named = piece.of(rows)
        lefts = np.flatnonzero(named.meets([eye_rows.left])[:-1] & named.meets([eye_rows.right])[1:])
        yield piece.of(np.hstack((rows[lefts], rows[lefts + 1])))


class _Streams:
    def __init__(self, mapping: Mapping, table: Table) -> None:
        self._imu = mapping.imu
        self._path = table.path
        poses = {Stream.HEAD: mapping.head, Stream.VIRTUAL: mapping.virtual}
        self._poses = {stream: PoseReader(pose, stream, table.path) for stream, pose in poses.items() if pose}
        self._eyes = [EyeReader(eye, table.path) for eye in mapping.each_eye * (2 if mapping.eye_rows else 1)]
        self._merger = EyeMerger()
        self._gap_filler = GapFiller() if mapping.time.gaps_are_lost_eyes else None

    def blocks(self, t_s: Floats, views: list[Columns]) -> list[Item]:
        blocks = []
        head_quaternions = None
        for stream, reader in self._poses.items():
            poses = reader.read(views)
            blocks.append(Block(stream, t_s, poses).rows(reader.is_sample(poses)))
            if stream is Stream.HEAD:
                head_quaternions = poses[:, 3:]
        if self._eyes:
            eye_views = (views[0], views[-1])
            eyes = [
                eye.read(view, head_quaternions) for eye, view in zip(self._eyes, eye_views, strict=False)
            ]
            gaze = self._merger.merge(*eyes) if len(eyes) == 2 else eyes[0]
            blocks.append(
                Block(Stream.GAZE, *(self._gap_filler.fill(t_s, gaze) if self._gap_filler else (t_s, gaze)))
            )
        if self._imu:
            samples = read_imu(self._imu, views[0], self._path)
            blocks.append(Block(Stream.IMU, t_s, samples).rows(~np.isnan(samples.sum(axis=1))))
        return [block for block in blocks if len(block)]
