"""A results folder that the first release's own code wrote, for the small course."""

import shutil
from pathlib import Path

import pytest

from tests.support.course import NAME, RIGHT, answered, lecture, read_grades, save


@pytest.fixture
def out(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("first_format.zip"), tmp_path / "marks")
    return tmp_path / "marks"


def test_it_opens_whole(out):
    before, filled = read_grades(out), (out / "gradebook-filled.csv").read_bytes()
    assert [row["points"] for row in before.values()] == ["1", "", "7", "4"]
    for _ in range(2):
        assert "edited" not in lecture("grade", "--out", out)
        assert read_grades(out) == before
    assert "Upside down." in (out / "feedback" / "doejane_12.html").read_text()
    assert (out / "gradebook-filled.csv").read_bytes() == filled


def test_a_resubmission_adds_to_it_and_a_mark_typed_over_lasts(out, master, tmp_path):
    table = out / "grades.csv"
    table.write_bytes(edited := table.read_bytes().replace(b",1,7,", b",1.5,7,"))
    for name in ("doejane_12_201_a.ipynb", "=o'neil&co_13_202_a.ipynb"):
        save(answered(master, **RIGHT), tmp_path / "late" / name)
    lecture("grade", tmp_path / "late", "--out", out, "--solutions", master.parent, "--no-sandbox")
    found = {name: row["points"] for name, row in read_grades(out).items()}
    assert found == {"'=o'neil&co": "1.5", "cut": "", "doejane (11)": "7", "doejane": "7"}
    assert (out / "grades.edited-1.csv").read_bytes() == edited
    assert f"{NAME},,1.5" in (out / "decisions.csv").read_text()


@pytest.mark.parametrize("lost", ["feedback/*", "grades.csv"])
def test_either_the_table_or_the_pages_are_enough(out, lost):
    before = read_grades(out)
    for file in out.glob(lost):
        file.unlink()
    lecture("grade", "--out", out)
    for name, row in read_grades(out).items():
        assert list(row.values())[:4] == list(before.pop(name).values())[:4]
    assert not before
    assert len((out / "decisions.csv").read_text().splitlines()) == 1  # none becomes an override
