"""Each shipped layout against its real file, read here with the csv module and plain trigonometry."""

from datetime import datetime

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

from firmware_bridge.files import NoSamplesError, open_file
from tests.support.data import real_data
from tests.support.files import assert_is_unity_pose, numbers, plain_rows, read_streams, yaw_pitch

EYEDENTIFY = "exports/eyedentify3d/examples/data"
VIVE = f"{EYEDENTIFY}/HTC_Vive_Pro/TESTNA05_360VR_Spread7.csv"
PICO = f"{EYEDENTIFY}/Pico_Neo_3_Pro/boxing_VR.csv"
PUPIL = f"{EYEDENTIFY}/Pupil_Invisible/trampoline_01"
VARJO_UNITY = "exports/varjo/testdata/1/1/varjo_gaze_output_2021-07-08_17-24-35-385.csv"
VARJO_BASE = "exports/varjo/testdata/1/2/varjo_gaze_output_2021-06-21_17-14-49-439.csv"
EYENAVGS = "exports/eyenavgs/dataset/room/user101_room.csv"


def is_lost(gaze):
    return np.isnan(gaze.values[:, 0])


def xyz(prefix, suffixes="xyz"):
    return [prefix + suffix for suffix in suffixes]


def test_vive_pro_eye():
    path = real_data(VIVE)
    rows, streams = plain_rows(path, ";"), read_streams(path)
    gaze, head = streams["gaze"], streams["head"]

    eyes = [numbers(rows[9], *xyz(f"gaze_direct_{eye}.")) for eye in "LR"]
    expected = np.mean([yaw_pitch(-left, up, forward) for left, up, forward in eyes], axis=0)
    assert_allclose(gaze.values[9, :2], expected)
    assert gaze.values[9, 3] == pytest.approx(
        np.mean(numbers(rows[9], "pupil_diameter_L(mm)", "pupil_diameter_R(mm)"))
    )
    assert gaze.t_s[-1] == pytest.approx(
        (int(rows[-1]["time(100ns)"]) - int(rows[0]["time(100ns)"])) / 1e7, abs=1e-4
    )
    assert_array_equal(is_lost(gaze), ["31" not in (row["eye_valid_L"], row["eye_valid_R"]) for row in rows])
    assert np.isnan(gaze.values[is_lost(gaze), 3]).all()
    assert_allclose(gaze.values[:, 2], [np.mean(numbers(row, "openness_L", "openness_R")) for row in rows])
    assert_is_unity_pose(
        head.values[0], numbers(rows[0], *xyz("helmet_pos_")), numbers(rows[0], *xyz("helmet_rot_"))
    )
    assert len(head) / head.t_s[-1] == pytest.approx(90, abs=1)


def test_pico_neo3():
    path = real_data(PICO)
    rows, streams = plain_rows(path, "\t"), read_streams(path)
    gaze, first = streams["gaze"], rows[0]

    assert_allclose(gaze.values[0, :2], yaw_pitch(*numbers(first, *xyz("Combine Eye Gaze Vector. "))))
    assert_array_equal(is_lost(gaze), [row["Left Eye Pose Status"] != "52" for row in rows])
    assert set(gaze.values[is_lost(gaze), 2]) == {0}
    position, euler = numbers(first, *xyz("Head Position. ")), numbers(first, *xyz("Head Rotation. "))
    assert_is_unity_pose(streams["head"].values[0], position, euler)


@pytest.mark.parametrize("name", [VIVE, PICO, VARJO_UNITY, EYENAVGS])
def test_the_eyes_turn_against_the_head_as_the_vestibular_reflex_makes_them(name):
    """Physiology, and not the mapping, says what the signs and units must be."""
    streams = read_streams(real_data(name))
    gaze, head = streams["gaze"], streams["head"]
    rotations = Rotation.from_quat(head.values[:, 3:])
    turned_right_deg = -np.degrees(np.cumsum((rotations[:-1].inv() * rotations[1:]).as_rotvec()[:, 1]))
    t_s = np.arange(0, head.t_s[-1], 0.1)
    head_steps = np.diff(np.interp(t_s, head.t_s[1:], turned_right_deg))
    eye_steps = np.diff(np.interp(t_s, gaze.t_s, gaze.values[:, 0]))
    is_turning = np.abs(head_steps) > np.percentile(np.abs(head_steps), 70)

    assert -1.3 < np.nanpercentile(eye_steps[is_turning] / head_steps[is_turning], 25) < -0.7


def test_pupil_invisible_gaze_is_blanked_during_the_blinks_that_it_lists():
    gaze = read_streams(real_data(f"{PUPIL}/gaze.csv"))["gaze"]
    first = plain_rows(real_data(f"{PUPIL}/gaze.csv"))[0]
    in_blink = np.zeros(len(gaze), dtype=bool)
    for blink in plain_rows(real_data(f"{PUPIL}/blinks.csv")):
        start_ns, end_ns = numbers(blink, "start timestamp [ns]", "end timestamp [ns]")
        in_blink |= (gaze.t_s >= start_ns / 1e9) & (gaze.t_s <= end_ns / 1e9)

    assert_allclose(gaze.values[0, :2], numbers(first, "azimuth [deg]", "elevation [deg]"))
    assert in_blink.mean() > 0.2
    assert np.mean(is_lost(gaze) != in_blink) < 0.01


def test_pupil_invisible_imu_is_on_the_clock_of_its_gaze():
    path = real_data(f"{PUPIL}/imu.csv")
    first, imu = plain_rows(path)[0], read_streams(path)["imu"]

    gyro = [value / 57.29578 for value in numbers(first, *(f"gyro {axis} [deg/s]" for axis in "xyz"))]
    accel = [value * 9.80665 for value in numbers(first, *(f"acceleration {axis} [g]" for axis in "xyz"))]
    assert_allclose(imu.values[0], gyro + accel, rtol=1e-6)
    assert imu.t_s[0] == pytest.approx(int(first["timestamp [ns]"]) / 1e9, abs=1e-5)
    assert open_file(path).shared_clock == open_file(path.with_name("gaze.csv")).shared_clock == "unix"


def test_pupil_invisible_blinks_alone_are_eyelids():
    path = real_data(f"{PUPIL}/blinks.csv")
    listed = plain_rows(path)
    gaze = read_streams(path)["gaze"]
    is_shut = gaze.values[:, 2] == 0

    shut_ms = np.diff(gaze.t_s)[is_shut[:-1]].sum() * 1e3
    assert shut_ms == pytest.approx(sum(int(row["duration [ms]"]) for row in listed), abs=20)
    assert gaze.t_s[is_shut][0] == pytest.approx(int(listed[0]["start timestamp [ns]"]) / 1e9, abs=1e-5)
    assert is_lost(gaze).all()


def test_a_file_without_samples_says_so():
    with pytest.raises(NoSamplesError, match="no samples"):
        open_file(real_data(f"{EYEDENTIFY}/HTC_Vive_Pro/TESTVA03_2D_Spread9.csv"))


def test_tobii_pro_lab():
    path = real_data("exports/tobii/data/fusion/P1 - long blinks.tsv")
    rows, gaze = plain_rows(path, "\t"), read_streams(path)["gaze"]

    # From columns that the mapping does not read: the eye's place, and its point on the screen. Y is down.
    angles = []
    for eye in ("left", "right"):
        x, y, z = numbers(rows[0], *(f"Eye position {eye} {axis} (DACSmm)" for axis in "XYZ"))
        point_x, point_y = numbers(rows[0], *(f"Gaze point {eye} {axis} (DACSmm)" for axis in "XY"))
        angles.append(yaw_pitch(point_x - x, y - point_y, z))
    assert_allclose(gaze.values[0, :2], np.mean(angles, axis=0), atol=0.02)
    assert gaze.t_s[-1] == pytest.approx(60, abs=0.02)
    assert_array_equal(
        is_lost(gaze), [row["Validity left"] == row["Validity right"] == "Invalid" for row in rows]
    )
    assert np.median(gaze.values[~is_lost(gaze), 2]) > 0.85
    assert np.nanmedian(gaze.values[is_lost(gaze), 2]) < 0.15
    assert np.nanmax(gaze.values[:, 2]) == 1


def varjo_gaze(row):
    return np.mean([yaw_pitch(*numbers(row, *xyz(f"{eye}_forward_"))) for eye in ("left", "right")], axis=0)


def test_varjo_from_unity():
    path = real_data(VARJO_UNITY)
    rows, streams = plain_rows(path), read_streams(path)

    assert_allclose(streams["gaze"].values[500, :2], varjo_gaze(rows[500]))
    assert_array_equal(is_lost(streams["gaze"]), [row["status"] != "2" for row in rows])
    assert np.isnan(streams["gaze"].values[:, 3]).all()
    x, y, z = numbers(rows[0], *xyz("HMD_rotation_"))
    assert_allclose(streams["head"].values[0, 3:], [-x, -y, z, (1 - x * x - y * y - z * z) ** 0.5])


def test_varjo_base_has_lost_samples_where_it_wrote_no_rows():
    path = real_data(VARJO_BASE)
    rows, gaze = plain_rows(path), read_streams(path)["gaze"]

    assert_allclose(gaze.values[0, :2], varjo_gaze(rows[0]))
    frames = [int(row["frame_number"]) for row in rows]
    assert_array_equal(is_lost(gaze), ~np.isin(range(frames[0], frames[-1] + 1), frames))
    assert np.diff(gaze.t_s).max() < 0.011


def test_eyenavgs_gaze_is_taken_out_of_the_world_and_its_scene_brought_to_life_size():
    path = real_data(EYENAVGS)
    rows, streams = plain_rows(path), read_streams(path)

    angles = []
    for row in rows[:2]:
        head, eye = (Rotation.from_quat(numbers(row, *xyz(name, "XYZW"))) for name in ("Quaternion", "GazeQ"))
        right, up, back = (head.inv() * eye).apply([0, 0, -1])
        angles.append(yaw_pitch(right, up, -back))
    assert_allclose(streams["gaze"].values[0, :2], np.mean(angles, axis=0))
    assert len(streams["gaze"]) == len(streams["head"]) == len(rows) / 2
    # Upstream's scene settings give this room a scale of 2.
    between_eyes = np.mean([numbers(row, *xyz("Position", "XYZ")) for row in rows[:2]], axis=0)
    assert_allclose(streams["head"].values[0, :3], between_eyes / 2, rtol=0.02)


def test_eyenavgs_gaze_of_zeros_is_lost(tmp_path):
    path = tmp_path / "user.csv"
    header = [
        "ViewIndex",
        *xyz("Position", "XYZ"),
        *xyz("Quaternion", "XYZW"),
        *xyz("GazeQ", "XYZW"),
        "Timestamp",
    ]
    rows = [f"{n % 2},{n % 2 * 0.06},0,0,0,0,0,1,0,0,0,{int(n < 2)},{n * 7}" for n in range(4)]
    path.write_text("\n".join([",".join(header), *rows]))

    assert is_lost(read_streams(path)["gaze"]).tolist() == [False, True]


def test_questset():
    path = real_data("exports/questset/Position and orientation sample plots/sample_movement_data.csv")
    rows, head = plain_rows(path), read_streams(path)["head"]

    expected = numbers(rows[-1], *xyz("HeadPos", "XYZ"), *xyz("HeadOrientation", "XYZW"))
    assert_allclose(head.values[-1], expected, atol=1e-5)
    assert head.t_s[-1] == pytest.approx(float(rows[-1]["time"]) - float(rows[0]["time"]))


def test_supermarket_has_lids_and_pupils_but_no_gaze():
    path = real_data("supermarket/data/P1/Eyerecording_Test_Control.csv")
    rows, gaze = plain_rows(path, ";"), read_streams(path)["gaze"]

    stamps = [datetime.fromisoformat(row["Timestamp"]) for row in rows]
    assert_allclose(gaze.t_s, [(stamp - stamps[0]).total_seconds() for stamp in stamps], atol=1e-6)
    assert is_lost(gaze).all()
    assert_allclose(gaze.values[:, 2], [np.mean(numbers(row, "openness_L", "openness_R")) for row in rows])
    unseen = [row["pupil_diameter_L(mm)"] == row["pupil_diameter_R(mm)"] == "-1" for row in rows]
    assert_array_equal(np.isnan(gaze.values[:, 3]), unseen)


def test_labortrack():
    path = real_data("labortrack/data/pupil/session_1/L15E5.csv")
    rows, gaze = plain_rows(path), read_streams(path)["gaze"]

    x, y, left_mm, right_mm = numbers(rows[1], "x", "y", "pupil_left", "pupil_right")
    assert_allclose(
        gaze.values[1, [0, 1, 3]],
        [(x / 1920 - 0.5) * 82, (0.5 - y / 1080) * 52, (left_mm + right_mm) / 2],
        rtol=0.01,
    )
    assert_array_equal(is_lost(gaze), [row["x"] == "-1" for row in rows])
    assert np.isnan(gaze.values[is_lost(gaze), 3]).all()


def test_hmr_is_timed_by_its_rate_and_lost_by_its_confidence_alone(tmp_path):
    path = real_data("hmr/data_hmr/user_1/eye_0.csv")
    rows, gaze = plain_rows(path, "\t"), read_streams(path)["gaze"]
    unlabelled = tmp_path / "eye_0.csv"
    unlabelled.write_text("\n".join(line.rpartition("\t")[0] for line in path.read_text().splitlines()))

    assert_allclose(gaze.t_s, np.arange(len(rows)) * 0.005)
    assert_allclose(
        gaze.values[0, :2], [100 * value - 50 for value in numbers(rows[0], "X_coord", "Y_coord")]
    )
    assert_array_equal(is_lost(gaze), [float(row["Confidence"]) < 0.6 for row in rows])
    assert_array_equal(read_streams(unlabelled)["gaze"].values, gaze.values)


def test_gazebasevr(tmp_path):
    path = tmp_path / "S_1001_S1_1_VRG.csv"
    path.write_text("n,x,y,lx,ly,xT,yT\n0,1.5,-2.5,9,9,0,0\n4.001,NaN,NaN,NaN,NaN,0,0\n7.999,-3,4,9,9,0,0\n")
    gaze = read_streams(path)["gaze"]

    assert_allclose(gaze.t_s, [0, 0.004001, 0.007999])
    assert_allclose(gaze.values[:, :2], [[1.5, -2.5], [np.nan, np.nan], [-3, 4]])
