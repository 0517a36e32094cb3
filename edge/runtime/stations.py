"""The headsets of one box: those that are configured, and those that adb finds."""

import logging
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs, urlsplit

from edge.config import MAX_HEADSETS, Config, adb_serial
from edge.runtime.recorded import open_recorded
from edge.runtime.station import Station
from edge.session.headset import Surroundings
from edge.telemetry.names import safe_name
from firmware_bridge.contracts import RecordedFile, Source
from firmware_bridge.errors import SourceError, UserError
from firmware_bridge.sources import open_sources

if TYPE_CHECKING:
    from firmware_bridge.sources.adb_watch import AdbWatcher

logger = logging.getLogger(__name__)


def open_urls(urls: Iterable[str], encoder: Any = None) -> list[Source]:
    sources: list[Source] = []
    with ExitStack() as on_failure:
        for url in urls:
            for source in _open_url(url, encoder):
                on_failure.callback(source.close)
                sources.append(source)
        on_failure.pop_all()
    return sources


def _open_url(url: str, encoder: Any) -> list[Source]:
    sources = open_sources(url, open_recorded=partial(_open_real_file, encoder=encoder))
    if adb_serial(url) is not None:
        video = parse_qs(urlsplit(url).query).get("video", ["off"])[-1].lower()
        if video not in ("on", "off"):
            raise SourceError(f"{url}: video={video} means nothing. Write video=on or video=off.")
        if video == "on":
            from edge.video import open_video_source

            sources.append(open_video_source(url, encoder))
    return sources


def _open_real_file(path: Path, format_name: str | None, encoder: Any) -> RecordedFile:
    recorded = open_recorded(path, format_name, encoder)
    if getattr(recorded, "simulated", False):
        raise SourceError(f"{path} holds a simulated wearer, who would be published as real. Use `replay`.")
    return recorded


class Stations:
    def __init__(self, config: Config, surroundings: Surroundings, encoder: Any) -> None:
        self.by_name: dict[str, Station] = {}
        self.on_added: list[Callable[[Station], None]] = []
        self._config = config
        self._surroundings = surroundings
        self._encoder = encoder
        self._known_serials = {adb_serial(url) for headset in config.headsets for url in headset.sources}
        self._watcher: AdbWatcher | None = None
        self._problems: list[str] = []

    @property
    def are_finished(self) -> bool:
        """True when every source is a file that has been played to its end."""
        stations = self.by_name.values()
        return self._watcher is None and bool(stations) and all(station.is_finished for station in stations)

    def open(self, host_s: float) -> None:
        for headset in self._config.headsets:
            self.add(headset.name, open_urls(headset.sources, self._encoder), host_s)
        if self._config.discover:
            from firmware_bridge.sources.adb_watch import AdbWatcher

            self._watcher = AdbWatcher()

    def add(self, name: str, sources: list[Source], host_s: float) -> None:
        station = self.by_name[name] = Station(name, sources, self._surroundings, host_s)
        for notify in self.on_added:
            notify(station)

    def discover(self, host_s: float) -> None:
        """A headset that leaves keeps its station, so that its session outlasts a loose cable."""
        if self._watcher is None or self._config.discover is None:
            return
        problems = self._watcher.problems()
        for problem in set(problems) - set(self._problems):
            logger.warning("%s", problem)
        self._problems = problems
        _, separator, options = self._config.discover.partition("?")
        for serial in self._watcher.serials():
            if serial in self._known_serials or len(self.by_name) >= MAX_HEADSETS:
                continue
            self._known_serials.add(serial)
            name = safe_name(serial)
            while name in self.by_name:
                name = safe_name(f"{name}-adb")
            try:
                self.add(name, open_urls([f"adb://{serial}{separator}{options}"], self._encoder), host_s)
                logger.info("%s: found over adb", name)
            except UserError as error:
                logger.warning("%s: %s", name, error)

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        for station in self.by_name.values():
            for source in station.sources:
                source.close()
