import pytest
from typer.testing import CliRunner

from firmware_bridge.errors import UserError
from trainer.cli.app import app
from trainer.datasets.simulated_study import write_simulated_study


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-people")
    write_simulated_study(folder, people=2, seed=0)
    return folder


def refusal(*arguments):
    error = CliRunner().invoke(app, list(map(str, arguments))).exception
    assert isinstance(error, UserError), repr(error)
    assert "\n" not in str(error)
    return str(error)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sickness-feet"], "no recipe 'sickness-feet'"),
        (["sickness-head"], "2 people (p01, p02)"),
        (["fatigue-eye"], "2 people (p01, p02)"),
        (["sickness-head", "--set", "label=fms"], "no recording with a label of fms"),
        (["fatigue-eye", "--set", "ratings=true"], "no session has a baseline"),
        (["fatigue-eye", "--set", "kernal=rbf"], "It has: features, kernel"),
        (["fatigue-eye", "--set", "kernel=cubic"], "'cubic'"),
        (["fatigue-blink", "--set", "rows=5"], "has no settings"),
        (["fatigue-eye", "--report", "labels.csv"], "Name an .html file"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(study, tmp_path, arguments, message):
    assert message in refusal("train", *arguments, "--data", study, "--out", tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_label_long_after_its_recording_names_its_row(study, tmp_path):
    (tmp_path / "p01.em1").write_bytes((study / "p01.em1").read_bytes())
    (tmp_path / "labels.csv").write_text("person,file,time_s,fms\np01,p01.em1,60,2\np01,p01.em1,6000,9\n")
    message = refusal("train", "sickness-head", "--data", tmp_path, "--out", tmp_path / "out")
    assert "labels.csv, row 3: this label is at 6000 s" in message


def test_neither_command_writes_over_a_study(study):
    assert "no part of a bundle" in refusal("train", "fatigue-eye", "--data", study, "--out", study)
    assert "not an empty folder" in refusal("simulate", study)
