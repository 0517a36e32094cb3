"""Headsets that also send their screen, through the real adb server."""

import itertools
import os
import tempfile
import threading
import time
from pathlib import Path

import av

from benchmarks import inputs, live
from firmware_bridge.codecs.em1_writer import em1_chunks
from tests.support.adb import AdbServer, StandInDevice
from tests.support.rendering import Screen, head_trace, render, write_h264

FPS, CLIP_S = 30, 30


def video_capacity(headsets=12, duration_s=600):
    """12 headsets with 320x320 video at 30 fps, on one core for ten minutes."""
    live.keep_off_the_monitors_core()
    with tempfile.TemporaryDirectory() as name:
        head = head_trace("lively", 5)
        clip = write_h264(
            Path(name) / "clip.h264", render("esplanade", Screen((320, 320), fps=FPS), head, CLIP_S), FPS
        )
        with av.open(str(clip)) as video:
            packets = [bytes(packet) for packet in video.demux() if packet.size]

        # The serial samples must start each session, since latency is measured from their times.
        screens_on = threading.Event()

        def screenrecord(stream):
            screens_on.wait()
            started_s = time.monotonic()
            for index, packet in enumerate(itertools.cycle(packets)):
                if stream.closed.wait(max(started_s + index / FPS - time.monotonic(), 0)):
                    return
                stream.write(packet)

        server = AdbServer(name).start()
        os.environ.update(server.environment)
        try:
            devices = [StandInDevice() for _ in range(headsets)]
            for device in devices:
                device.commands["screenrecord"] = screenrecord
                server.plug_in(device)
            # The virtual pose is left out, as it would be with an app that cannot be changed.
            chunks = list(em1_chunks(inputs.headset(inputs.KINDS[-1], duration_s)[:2], live.CHUNK_S))
            urls = [[f"adb://{device.serial}?video=on"] for device in devices]
            yield live.describe(
                f"{headsets} headsets",
                live.play(
                    chunks,
                    headsets,
                    10,
                    extra_sources=urls.__getitem__,
                    on_start=threading.Timer(2, screens_on.set).start,
                ),
            )
        finally:
            server.kill()
