"""`lecture build` and `progress`."""

import os

import pytest

from lecture_lib.course.errors import CourseError
from lecture_tools.master import Master
from lecture_tools.notebooks import read_notebook
from tests.support.course import MASTER, NAME, RIGHT, answered, contents, lecture, save


def test_a_second_build_changes_nothing(built):
    before = contents(built)
    assert "up to date" in lecture("build")
    assert contents(built) == before


def test_an_edit_of_the_source_wins_over_a_newer_notebook(built):
    source, twin = built / f"notebooks/{NAME}.py", built / f"notebooks/{NAME}.ipynb"
    source.write_text("# %%\nprint(2 + 3)\n")
    os.utime(source, (0, 0))
    twin.write_text(twin.read_text().replace("1 + 1", "'my note'"))
    before = contents(built)
    assert f"notebooks/{NAME}.ipynb is out of date" in lecture(
        "build", "--check", "--no-rerun", fails=True
    )
    assert contents(built) == before
    lecture("build", "1")
    assert read_notebook(twin).cells[0].outputs[0].text == "5\n"
    assert "my note" in twin.with_suffix(".ipynb.1.bak").read_text()
    assert source.stat().st_mtime >= twin.stat().st_mtime


def test_check_notices_changed_output_and_stray_files(built):
    twin = built / f"notebooks/{NAME}.ipynb"
    twin.write_text(twin.read_text().replace('"2\\n"', '"3\\n"'))
    assert "up to date" in lecture("build", "--check", "--no-rerun")
    (built / "exercises/checks/02_gone.json").touch()
    said = lecture("build", "--check", fails=True)
    assert f"notebooks/{NAME}.ipynb is out of date" in said and "02_gone.json has no source" in said


def test_a_stale_exercise_is_replaced_and_an_answered_one_never(built):
    master, exercise = built / f"solutions/{NAME}.py", built / f"exercises/{NAME}.ipynb"
    (built / f"notebooks/{NAME}.py").unlink()
    master.write_text(MASTER.replace("See", "Read"))
    lecture("build", NAME)
    assert "Read [the lesson]" in exercise.read_text()
    mine = save(answered(master, **RIGHT), exercise).read_bytes()
    master.write_text(MASTER)
    assert "holds answers" in lecture("build", NAME, "--force")
    assert exercise.read_bytes() == mine


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### END HIDDEN TESTS", "", "would reach the learners"),
        ("    ### END SOLUTION", "", "learners will see it"),
        ('check("half")', "pass", "needs three code cells"),
        ("1975308", "1", "fails with AssertionError"),
    ],
)
def test_a_faulty_master_is_refused(course, old, new, message):
    file = course / f"solutions/{NAME}.py"
    file.write_text(MASTER.replace(old, new))
    with pytest.raises(CourseError, match=message):
        Master(file).exercise()


@pytest.mark.parametrize("folder", ["notebooks", "exercises", "solutions"])
def test_a_cut_off_notebook_is_out_of_date_and_is_built_again(built, folder):
    file = built / folder / f"{NAME}.ipynb"
    whole = file.read_bytes()
    file.write_bytes(whole[:99])
    assert "out of date" in lecture("build", "--check", "--no-rerun", fails=True)
    lecture("build", "--no-rerun")
    assert file.read_bytes() == whole
    assert file.with_suffix(".ipynb.1.bak").read_bytes() == whole[:99]


def test_progress_gives_points_and_the_next_step(built):
    assert f"Next: Read notebooks/{NAME}" in lecture("progress")
    file, master = built / f"exercises/{NAME}.ipynb", built / f"solutions/{NAME}.py"
    before = save(answered(master, **RIGHT | {"half": "half = 2"}), file).read_bytes()
    said = lecture("progress", built)
    assert "6 / 7" in said and "Upside down." in said
    assert file.read_bytes() == before
    assert "lecture copy" in lecture("progress", built / "nowhere", fails=True)


def test_a_probes_last_digit_may_differ_between_machines(course):
    probed = MASTER.replace(
        "# Definition: double",
        "# Probe: double\nprobe = lambda answer, x: answer(x)\n# %%\n# Definition: double",
    ).replace(
        "# %%\n# Task: letter",
        "from lecture_lib.course.tasks import TableTask\n"
        'task = TableTask(points=2, cases={"a third": {"x": 1 / 3}})\n# %%\n# Task: letter',
    )
    (course / f"solutions/{NAME}.py").write_text(probed)
    lecture("build")
    assert "probe" not in (course / f"exercises/{NAME}.ipynb").read_text()
    stored = (file := course / f"exercises/checks/{NAME}.json").read_text()
    for old, new, fails in [
        ("0.66667", "0.66666", 0),
        ("0.66667", "0.6666", 1),
        ("[0.5]", "[0.50001]", 1),
    ]:
        assert old in stored and file.write_text(stored.replace(old, new))
        lecture("build", "--check", "--no-rerun", fails=fails)


def test_stored_checks_are_used_until_their_master_changes(built):
    master, stored = built / f"solutions/{NAME}.py", built / f"exercises/checks/{NAME}.json"
    stored.write_text(stored.read_text().replace("Upside down.", "As stored."))
    for file in (master, master.with_suffix(".ipynb")):
        assert Master(file).checks[0].mistakes[0]["message"] == "As stored."
    assert f"checks/{NAME}.json is out of date" in lecture("build", "--check", fails=True)
    master.write_text(MASTER.replace("21 / 42", "21 / 84"))
    assert Master(master).checks[0].expected == [0.25]


def test_an_explorer_is_recorded_once_and_its_unused_recording_goes(built):
    (shelf := built / "lecture_lib" / "explorers" / "recordings").mkdir(parents=True)
    (shelf / "OldExplorer-0123.json").write_text("{}")
    with (built / "notebooks" / f"{NAME}.py").open("a") as source:
        source.write("\n# %%\nfrom lecture_lib.explorers.threshold import ThresholdExplorer\n")
        source.write("ThresholdExplorer([0, 1], [0.2, 0.7], with_beta=False)\n")
    assert "OldExplorer-0123.json was removed" in lecture("build")
    [recording], before = shelf.iterdir(), contents(built)
    stored = (built / "notebooks" / f"{NAME}.ipynb").read_text("utf-8")
    assert recording.stem in stored and "data-link" not in stored
    assert "Everything is up to date" in lecture("build")
    assert contents(built) == before
