"""Gaze samples in, fixations and blinks out."""

from itertools import pairwise

import numpy as np

from edge.features.eye.blinks import BlinkDetector
from edge.features.eye.event import EyeEvent
from edge.features.eye.fixations import FixationDetector
from edge.features.eye.lid_levels import LidLevels
from firmware_bridge.samples import CONFIDENCE, OPENNESS, Block, Floats

# Below this a sample is a lost eye. It is Pupil Labs' own limit for useful data.
MIN_CONFIDENCE = 0.6
# A longer step is a gap in the link, which no event spans. At 30 Hz it allows for two missing samples.
MAX_STEP_S = 0.11


class EyeEvents:
    """Finds the same events however the samples are chunked, in bounded memory. Times must rise."""

    def __init__(self) -> None:
        self.fixations = FixationDetector()
        self.blinks = BlinkDetector()
        self.lids = LidLevels()
        self.last_s = -np.inf
        # Running totals. Time in gaps is not covered.
        self.covered_s = 0.0
        self.samples = self.shut_samples = self.samples_with_direction = 0
        self._saw_lids_shut = False

    @property
    def shut_for_s(self) -> float:
        """How long the eyes have now been shut or lost."""
        since_s = self.blinks.shut_since_s
        return 0.0 if since_s is None else self.last_s - since_s

    @property
    def lids_shut_for_s(self) -> float:
        """The same, but only where openness shows that it is not lost tracking."""
        return self.shut_for_s if self._saw_lids_shut else 0.0

    def feed(self, block: Block) -> list[EyeEvent]:
        """The events that this GAZE block shows to be over. Those of one kind come in time order."""
        t_s = block.t_s.astype(np.float64)  # A memoryview cannot read an explicit byte order.
        after_gaps = (t_s[1:] - t_s[:-1] > MAX_STEP_S).nonzero()[0].tolist()
        found = []
        for before, last in pairwise([-1, *after_gaps, len(t_s) - 1]):
            found += self._feed_unbroken(t_s[before + 1 : last + 1], block.values[before + 1 : last + 1])
        return found

    def finish(self) -> list[EyeEvent]:
        """The events that were under way at the last sample."""
        return self.fixations.finish(self.last_s) + self.blinks.finish(self.last_s)

    def _feed_unbroken(self, t_s: Floats, values: Floats) -> list[EyeEvent]:
        found = []
        if t_s.item(0) - self.last_s > MAX_STEP_S:
            found = self.finish()
            self.last_s = t_s.item(0)
        self.covered_s += t_s.item(-1) - self.last_s
        self.last_s = t_s.item(-1)

        openness = values[:, OPENNESS]
        is_doubted = values[:, CONFIDENCE] < MIN_CONFIDENCE
        is_lost = np.isnan(values[:, 0]) | is_doubted
        lids_shut = self.lids.is_shut(t_s, openness)
        is_shut = lids_shut | (is_lost & np.isnan(openness))
        shut_samples = int(np.count_nonzero(is_shut))
        if shut_samples:
            self._saw_lids_shut = 2 * int(np.count_nonzero(lids_shut)) > shut_samples
        # Some trackers hold the last direction through a blink, which would pass for a fixation.
        is_unseen = is_lost | is_shut
        unseen_samples = int(np.count_nonzero(is_unseen))

        self.samples += len(t_s)
        self.shut_samples += shut_samples
        self.samples_with_direction += len(t_s) - unseen_samples
        found += self.fixations.feed(t_s, values[:, :2], is_unseen if unseen_samples else None)
        return found + self.blinks.feed(t_s, is_shut)
