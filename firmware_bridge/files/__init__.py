"""Recorded files: tables in a known or a mapped layout, EM1 files, logs and serial captures."""

from firmware_bridge.files.errors import NoSamplesError
from firmware_bridge.files.mapped.blink_list import BlinkList
from firmware_bridge.files.opening import open_file

__all__ = ["BlinkList", "NoSamplesError", "open_file"]
