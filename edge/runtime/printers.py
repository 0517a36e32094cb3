"""How `replay` prints its messages: for programs, or for people."""

import sys
from collections import Counter
from typing import Any

from edge.messages import Message, clock
from edge.runtime.display import describe
from edge.telemetry.encoding import encode_payload


class JsonPrinter:
    def __init__(self, box: str) -> None:
        self._box = box
        self.has_shown_a_state = False

    def show(self, message: Message) -> Message:
        self.has_shown_a_state |= message.leaf == "state"
        line = encode_payload({"topic": message.topic(self._box), "payload": message.payload})
        sys.stdout.buffer.write(line + b"\n")
        return message


class SummaryPrinter:
    def __init__(self) -> None:
        self._seconds_at: dict[str, Counter[str]] = {"sickness": Counter(), "fatigue": Counter()}
        self._whys: dict[str, Counter[str]] = {"sickness": Counter(), "fatigue": Counter()}
        self._estimates: dict[str, Any] = {}
        self.has_shown_a_state = False

    def show(self, message: Message) -> Message:
        payload = message.payload
        if message.leaf == "state":
            self.has_shown_a_state = True
            self._estimates |= payload["estimates"]
            for kind, seconds_at in self._seconds_at.items():
                seconds_at[payload[kind]["level"]] += 1
                if why := payload[kind].get("why"):
                    self._whys[kind][why] += 1
        elif line := describe(message):
            print(f"{clock(payload['elapsed_s']):>7}  {line}")
        if message.leaf == "summary":
            self._sum_up(payload)
        return message

    def _sum_up(self, summary: dict[str, Any]) -> None:
        for kind, seconds_at in self._seconds_at.items():
            raised = sum(alert["kind"] == kind for alert in summary["alerts"])
            peak = "no score" if summary["peak"][kind] is None else f"peak {summary['peak'][kind]:g}"
            levels = ", ".join(f"{level} {seconds} s" for level, seconds in seconds_at.most_common())
            why = "".join(f" (unknown: {text})" for text, _ in self._whys[kind].most_common(1))
            print(f"{kind.capitalize()}: {peak}, {raised} alert{'' if raised == 1 else 's'}; {levels}{why}")
            seconds_at.clear()
            self._whys[kind].clear()
        for name, estimate in self._estimates.items():
            print(f"Unvalidated estimate from {name}: {estimate['value']:g}")
        self._estimates = {}
        streams = ", ".join(f"{stream} {share:.0%}" for stream, share in summary["quality"].items())
        print(f"Good data: {streams or 'no sensor streams'}")
