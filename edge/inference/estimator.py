"""One wearer's run of a bundle."""

import math
from collections import deque

from edge.features.row import FeatureRow
from edge.inference.bundle import Bundle
from edge.inference.inputs import InputReader


class Estimator:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        # The last second's outputs by name, such as a grade beside the score. Empty when there was no score.
        self.outputs: dict[str, float] = {}
        manifest = bundle.manifest
        self._reader = InputReader(manifest.inputs)
        self._output_names = [output.name for output in manifest.outputs]
        self._average = manifest.average
        self._window_s = manifest.window_s
        self._recent: deque[tuple[float, float]] = deque()
        self._sufficient = manifest.sufficient
        self._total = 0.0
        self._seconds = 0

    def update(self, row: FeatureRow) -> float | None:
        """This second's score, or None when an input is missing or a session's mean has only just begun."""
        self.outputs = {}
        rows = self._reader.read(row) if self._has_enough(row) else None
        if rows is None:
            return None
        outputs = [sum(column) / len(rows) for column in self.bundle.predict(rows).T.tolist()]
        if not all(map(math.isfinite, outputs)):
            return None
        if self._average != "second":
            outputs[0] = self._averaged(outputs[0], row.end_s)
            # Such a model was judged on means. Its first seconds alone are too noisy to act on.
            if self._average == "session" and self._seconds < self._window_s:
                return None
        self.outputs = dict(zip(self._output_names, outputs, strict=True))
        return outputs[0]

    def _averaged(self, score: float, end_s: float) -> float:
        self._total += score
        self._seconds += 1
        if self._average == "window":
            while self._recent and self._recent[0][0] <= end_s - self._window_s:
                self._total -= self._recent.popleft()[1]
                self._seconds -= 1
            self._recent.append((end_s, score))
        return self._total / self._seconds

    def _has_enough(self, row: FeatureRow) -> bool:
        return self._sufficient is None or any(
            all(name in row.values or name in row.series for name in names) for names in self._sufficient
        )
