"""Loading a bundle, and refusing one that is damaged or gives wrong answers here."""

import hashlib
import logging
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edge.inference.backends import ACCELERATORS, BackendError, Runner, choose_backend, open_runner
from edge.inference.manifest import MANIFEST_FILE, BundleError, Manifest, parse_manifest

MAX_MANIFEST_BYTES = 8 << 20
MAX_FILE_BYTES = 256 << 20

_log = logging.getLogger(__name__)


class Bundle:
    """A checked model. It keeps nothing between calls, so one serves every headset."""

    def __init__(self, path: Path, manifest: Manifest, backend: str, accelerator: str | None) -> None:
        self.path = path
        self.manifest = manifest
        self.name = manifest.name
        self.backend = backend
        self.accelerator = accelerator
        self._runner = self.open_model("model")
        self._run = self._runner.run
        self._self_check()

    def predict(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """From (n, columns) to (n, outputs). The first output is the score."""
        if len(rows) == 1:
            return self._run(rows)
        return run_rows(self._runner, rows)

    def open_model(self, stem: str) -> Runner:
        """One of the bundle's networks, such as `encoder`, on the same backend and accelerator."""
        content = _read_hashed(self.path, self.manifest, f"{stem}.{self.backend}")
        return open_runner(self.backend, content, self.accelerator)

    def _self_check(self) -> None:
        check = self.manifest.self_check
        if self._runner.input_shape != (1, self.manifest.columns):
            raise BackendError(f"it does not take the {self.manifest.columns} inputs that are listed")
        try:
            outputs = self.predict(np.array(check.rows, np.float32))
        except (RuntimeError, ValueError) as error:
            raise BackendError(" ".join(str(error).split())) from error
        expected = np.array(check.expected)
        if outputs.shape != expected.shape or not np.all(np.abs(outputs - expected) <= check.tolerance):
            raise BackendError("the self-check gave other answers than the trainer recorded")


def run_rows(runner: Runner, rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Model files take one row a call."""
    return np.concatenate([runner.run(rows[index : index + 1]) for index in range(len(rows))])


def load_bundle(path: Path | str, backend: str | None = None, accelerator: str | None = None) -> Bundle:
    """An accelerator that is missing, or fails the self-check, gives way to the CPU with a warning."""
    path = Path(path)
    backend = choose_backend(backend)
    if accelerator is not None and accelerator not in ACCELERATORS:
        raise BackendError(f"there is no accelerator {accelerator!r}. Choose {', '.join(ACCELERATORS)}.")
    manifest = read_manifest(path)
    try:
        for name in manifest.files:
            _read_hashed(path, manifest, name)
        return _start(path, manifest, backend, accelerator)
    except BundleError as error:
        raise _refusal(path, error) from error


def read_manifest(path: Path) -> Manifest:
    """Reads the description alone: no file is hashed, and no runtime is imported."""
    if not (path / MANIFEST_FILE).is_file():
        raise BundleError(
            f"{path} is not a model bundle: it has no {MANIFEST_FILE}. "
            "Name the folder that `edge-trainer train` wrote."
        )
    try:
        return parse_manifest(_read(path / MANIFEST_FILE, MAX_MANIFEST_BYTES))
    except BundleError as error:
        raise _refusal(path, error) from error


def shipped_bundle_paths() -> list[Path]:
    shipped = Path(str(files("edge_monitor_models")))
    return sorted(manifest.parent for manifest in shipped.glob(f"[!.]*/{MANIFEST_FILE}"))


def _start(path: Path, manifest: Manifest, backend: str, accelerator: str | None) -> Bundle:
    try:
        return Bundle(path, manifest, backend, accelerator)
    except BackendError as error:
        if accelerator == "cpu":
            raise BundleError(
                f"model.{backend} failed here: {error}. Try the other backend, or train it again."
            ) from error
        bundle = _start(path, manifest, backend, "cpu")
        _log.warning("%s runs on the CPU, not on %s: %s", manifest.name, accelerator or "xnnpack", error)
        return bundle


def _read_hashed(path: Path, manifest: Manifest, name: str) -> bytes:
    if name not in manifest.files or not (path / name).is_file():
        raise BundleError(f"it has no {name}. Copy the whole folder again.")
    content = _read(path / name, MAX_FILE_BYTES)
    if hashlib.sha256(content).hexdigest() != manifest.files[name]:
        raise BundleError(f"{name} does not match its hash. Copy the bundle again.")
    return content


def _read(file: Path, max_bytes: int) -> bytes:
    if file.stat().st_size > max_bytes:
        raise BundleError(f"{file.name} is over the limit of {max_bytes >> 20} MB. Train a smaller model.")
    return file.read_bytes()


def _refusal(path: Path, cause: BundleError) -> BundleError:
    return BundleError(f"bundle {path} is refused: {cause}")
