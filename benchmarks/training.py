"""Each of the trainer's commands as a whole process, on some people and on ten times as many."""

import csv
import shutil
import tempfile
from pathlib import Path

from benchmarks.growth import EDGE_TRAINER, at_both_sizes, tenfold_line
from benchmarks.offline import whole_process
from tests.support.data import DATA_DIR
from tests.support.fleet import simulate_fleet
from tests.support.video_study import write_narrow_weights, write_study


def training():
    """Every recipe with its report, `simulate`, `evaluate` and `compare`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def train(recipe, sizes, both_data, *options):
            line = (EDGE_TRAINER, "train", recipe, *options, "--out", folder / recipe, "--data")
            return at_both_sizes(f"train {recipe}, {sizes}", both_data, *line)

        studies = [folder / str(people) for people in (8, 80)]
        times_s = [
            whole_process(EDGE_TRAINER, "simulate", each, "--people", each.name)[0] for each in studies
        ]
        yield tenfold_line("simulate, 8 and 80 people", *times_s)
        for recipe in ("fatigue-eye", "fatigue-blink-svm", "sickness-head"):
            yield train(recipe, "8 and 80 people", studies)

        yield train("sickness-dose", "31 and 309 rides", [_every_tenth_ride(folder), DATA_DIR / "densefms"])
        yield train("fatigue-blink", "10 and 100 people", [_blinks(folder, people) for people in (10, 100)])

        fleets = [simulate_fleet(folder / f"fleet-{people}", people, True) for people in (10, 100)]
        yield train("sickness-fusion", "10 and 100 people", fleets)
        for command in (["compare", folder / "sickness-fusion"], ["evaluate"]):
            yield at_both_sizes(f"{command[0]}, 10 and 100 people", fleets, EDGE_TRAINER, *command, "--data")

        settings = ("--set", f"encoder={write_narrow_weights(folder)}", "--set", "cache=off")
        yield train("sickness-video", "6 and 60 people, a narrow encoder", _video_studies(folder), *settings)


def _every_tenth_ride(folder):
    (folder / "rides").mkdir()
    for ride in sorted(DATA_DIR.glob("densefms/Dataset/*.csv"))[::10]:
        shutil.copy(ride, folder / "rides")
    return folder / "rides"


def _blinks(folder, people):
    """The first ten people of rldd, as many times as it takes."""
    with (DATA_DIR / "rldd" / "blink_events.csv").open(newline="") as text:
        header, *rows = csv.reader(text)
    first_ten = list(dict.fromkeys(row[0] for row in rows))[:10]
    path = folder / f"blinks-{people}" / "blink_events.csv"
    path.parent.mkdir()
    with path.open("w", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(header)
        for person in range(people):
            writer.writerows([person, *row[1:]] for row in rows if row[0] == first_ten[person % 10])
    return path.parent


def _video_studies(folder):
    for people in (6, 60):
        (folder / f"video-{people}").mkdir()
        yield write_study(folder / f"video-{people}", people, ratings=(1, 14))
