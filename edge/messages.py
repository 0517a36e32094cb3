"""What the core says, and what it is told. Telemetry carries both, and the core knows no broker."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from firmware_bridge.samples import RatingKind

SCHEMA_VERSION = 1
TOPIC_ROOT = "edge-monitor"

Leaf: TypeAlias = Literal["state", "alert", "active", "summary", "prompt", "rating", "refused"]
AlertKind: TypeAlias = Literal["sickness", "fatigue"]
Level: TypeAlias = Literal["unknown", "ok", "watch", "alert"]


@dataclass(frozen=True, slots=True)
class Message:
    headset: str
    leaf: Leaf
    payload: dict[str, Any]

    def topic(self, box: str) -> str:
        return f"{TOPIC_ROOT}/{box}/{self.headset}/{self.leaf}"


@dataclass(frozen=True, slots=True)
class CheckIn:
    headset: str
    kind: RatingKind
    value: float
    session: str | None = None


@dataclass(frozen=True, slots=True)
class Command:
    headset: str
    action: Literal["acknowledge", "start", "end"]
    # The alert to acknowledge; without it, every open one.
    id: str | None = None
    # The session to end; without it, the current one.
    session: str | None = None
    wearer: str | None = None
    mssq: float | None = None


Request: TypeAlias = CheckIn | Command


def iso_time(epoch_s: float) -> str:
    return datetime.fromtimestamp(epoch_s, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def clock(seconds: float) -> str:
    """A time within a session, as m:ss or h:mm:ss."""
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes}:{second:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def active_alerts(alerts: list[dict[str, Any]], time: str) -> dict[str, Any]:
    return {"schema": SCHEMA_VERSION, "time": time, "alerts": alerts}


def refusal(headset: str, reason: str, epoch_s: float) -> Message:
    return Message(
        headset, "refused", {"schema": SCHEMA_VERSION, "time": iso_time(epoch_s), "reason": reason}
    )
