"""Whose the files of a download are, and what the feedback on them is called."""

import random
import zipfile

import pytest

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.submissions import uploads
from lecture_tools.teaching.submissions.uploads import Student, open_uploads, uploads_in
from lecture_tools.terminal import say_line
from tests.support.uploads import (
    ROOTS,
    SUMS,
    from_one,
    from_zip,
    notebook,
    sorted_out,
    sums,
    write_folder,
    zipped,
)


@pytest.mark.parametrize(
    ("prefix", "name", "user", "late", "returned"),
    [
        ("abelann_1011", "abelann", "1011", False, "abelann_1011"),
        ("abelann_7", "abelann", "7", False, "abelann_7"),
        ("李明_LATE_1013", "李明", "1013", True, "李明_1013"),
        ("_1013", "", "1013", False, "_1013"),
        ("team_3_1017", "team_3", "1017", False, "team3_1017"),
        ("team_12_LATE_1017", "team_12", "1017", True, "team12_1017"),
        ("anon_aB3xZ", "anon_aB3xZ", "anon_aB3xZ", False, "anon_aB3xZ"),
        ("LATE_anon_12345", "anon_12345", "anon_12345", True, "anon_12345"),
    ],
)
@pytest.mark.parametrize("file", ["01_sums.ipynb", "11_LATE_2_mine.ipynb", "mine.ipynb"])
def test_canvas_names(tmp_path, prefix, name, user, late, returned, file):
    found = from_zip(tmp_path, {f"{prefix}_900_{file}": sums(), f"{prefix}_899_notes.pdf": "%PDF"})
    assert list(found) == [Student(name, "Canvas", user)]
    (files,) = found.values()
    upload = files.counted[SUMS].upload
    assert (upload.name, upload.late, upload.attempt) == (file, late, 900)
    assert files.return_as(SUMS) == f"{returned}_900_01_sums_feedback.ipynb"


def test_a_student_number_in_a_canvas_file_name_is_no_id(tmp_path):
    found = from_zip(tmp_path, {"abelann_1011_90001_20260042_01_sums.ipynb": sums()})
    assert list(found) == [Student("abelann", "Canvas", "1011")]


@pytest.mark.parametrize(
    ("file", "student", "what"),
    [
        ("dunndi_1015_text.html", Student("dunndi", "Canvas", "1015"), "Text typed into Canvas"),
        ("team_3_1016_link.html", Student("team_3", "Canvas", "1016"), "A link"),
        ("LATE_anon_Qw9Er_link.html", Student("anon_Qw9Er", "Canvas", "anon_Qw9Er"), "A link"),
        ("Di_5_assignsubmission_onlinetext/onlinetext.html", Student("Di", "Moodle", "5"), "Text"),
        ("Di_5_assignsubmission_onlinetext_onlinetext.html", Student("Di", "Moodle", "5"), "Text"),
    ],
)
def test_typed_text_and_links_are_their_student_s_cause(tmp_path, file, student, what):
    found = from_zip(tmp_path, {file: "<p>Sorry</p>"})
    assert list(found) == [student]
    assert found[student].why_not(SUMS).startswith(what)
    assert bool(found[student].return_as(SUMS)) == (student.platform == "Moodle")


def test_typed_text_beside_a_notebook_is_no_problem(tmp_path):
    members = {
        "Di_5_assignsubmission_file/a.ipynb": sums(),
        "Di_5_assignsubmission_onlinetext/onlinetext.html": "<p>Here it is</p>",
        "Di_5_assignsubmission_onlinetext/smile.png": "",
    }
    (files,) = from_zip(tmp_path, members).values()
    assert (files.counted[SUMS].remarks, files.counted[SUMS].companions) == ([], {})
    assert files.why_not(ROOTS) == files.return_as(ROOTS) == ""


@pytest.mark.parametrize("wrapper", ["", "week 1/"])
@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_names(tmp_path, wrapper, joint):
    people = ["Zoë A_7", "B_C_8", ". Wulan_9", "Participant_10", "Default group"]
    members = {f"{wrapper}{who}_assignsubmission_file{joint}a.ipynb": sums() for who in people}
    found = from_zip(tmp_path, members | {f"{wrapper}._Zoë A_7_assignsubmission_file": ""})
    page = "assignsubmission_file_/01_sums_feedback.html"
    assert {student: files.return_as(SUMS) for student, files in found.items()} == {
        Student("Zoë A", "Moodle", "7"): f"Zoë A_7_{page}",
        Student("B_C", "Moodle", "8"): f"B C_8_{page}",
        Student(". Wulan", "Moodle", "9"): f". Wulan_9_{page}",
        Student("Participant", "Moodle", "10"): f"Participant_10_{page}",
        Student("Default group", "Moodle"): "",
    }
    assert {files.counted[SUMS].upload.name for files in found.values()} == {"a.ipynb"}


def test_feedback_has_a_name_for_each_exercise_and_for_a_broken_file(tmp_path):
    both = notebook("# Task: half", "# Task: root")
    ann, bo = from_zip(tmp_path, {"ann_1_20_a.ipynb": both, "bo_2_21_a.ipynb": "{"}).values()
    assert ann.return_as(SUMS) == "ann_1_20_01_sums_feedback.ipynb"
    assert ann.return_as(ROOTS) == "ann_1_20_02_roots_feedback.ipynb"
    assert bo.return_as(SUMS) == "bo_2_21_01_sums_feedback.ipynb"
    assert bo.return_as("") == "bo_2_21_feedback.ipynb"


def test_plain_folders(tmp_path):
    names = ["ada_01_sums (1).ipynb", "Copy of bo.ipynb", "cy_2024_01_sums.ipynb", "di/x/a.ipynb"]
    files = dict.fromkeys(names, sums()) | {"ed.zip": zipped({"a.ipynb": sums()}), ".git/a": ""}
    found = sorted_out(write_folder(tmp_path, files))
    assert list(found) == [Student(name) for name in ["bo", "ada", "cy_2024", "di", "ed"]]
    assert all(list(own.counted) == [SUMS] and not own.return_as(SUMS) for own in found.values())


def test_a_folder_around_a_single_platform_file_is_no_student(tmp_path):
    assert list(from_zip(tmp_path, {"late/bo_2_21_a.ipynb": ""})) == [Student("bo", "Canvas", "2")]
    assert list(from_zip(tmp_path, {"bo/a.ipynb": ""})) == [Student("bo")]


def test_one_student_s_folder_keeps_its_paths(tmp_path):
    write_folder(tmp_path, {"a.ipynb": "", "data/t.csv": "", ".DS_Store": ""})
    assert [upload.name for upload in uploads_in(tmp_path)] == ["a.ipynb", "data/t.csv"]


def test_a_zip_from_a_mac_has_the_names_as_they_were_typed(tmp_path):
    data = zipped({"ZoXXX/a.ipynb": ""}).replace(b"XXX", "e\u0308".encode())
    assert list(sorted_out(write_folder(tmp_path, {"a.zip": data}) / "a.zip")) == [Student("Zoë")]


def test_no_name_breaks_a_line(tmp_path, capsys):
    names = ["a\nb", "a\rb", "a\x1b[2Jb", "a\u2028b", "a\u202eb", "a\udce9b", "李\u3000明"]
    found = sorted_out(write_folder(tmp_path, {f"{name}/{name}.pdf": "" for name in names}))
    escaped = [r"a\nb", r"a\rb", r"a\x1b[2Jb", r"a\u2028b", r"a\u202eb", r"a\udce9b", "李\u3000明"]
    causes = {student.name: files.why_not(SUMS) for student, files in found.items()}
    assert causes == {name: f"{name}.pdf is not a notebook." for name in escaped}
    say_line(" ".join(names))
    assert capsys.readouterr().out == "a?b a?b a?[2Jb a?b a?b a?b 李\u3000明\n"


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "a/..\\..\\b.ipynb", "C:\\a.ipynb"])
def test_a_zip_that_leads_outside_is_refused(tmp_path, name):
    with pytest.raises(CourseError, match="leads outside"):
        from_zip(tmp_path, {"fine.ipynb": "", name: ""})


def test_a_damaged_list_of_files_is_one_line(tmp_path):
    data = zipped({"a.ipynb": sums()}).replace(b"PK\x01\x02", b"PK\x01\x09")
    with pytest.raises(CourseError, match=r"^\S+a.zip is damaged: .* Download it again.$"):
        sorted_out(write_folder(tmp_path, {"a.zip": data}) / "a.zip")


def test_size_limits(tmp_path, monkeypatch):
    file = write_folder(tmp_path, {"z.zip": zipped({"a.ipynb": "0" * (2**20 + 1)})}) / "z.zip"
    monkeypatch.setattr(uploads, "MOST_FILE_MB", 1)
    with pytest.raises(CourseError, match="larger than 1 MB"), open_uploads(file, []) as found:
        found[Student("a")][0].read()
    monkeypatch.setattr(uploads, "MOST_ZIP_MB", 1)
    with pytest.raises(CourseError, match="1 MB unpacked"):
        sorted_out(file)
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    with pytest.raises(CourseError, match="more than 2 files"):
        sorted_out(write_folder(tmp_path, {"b": "", "c": ""}))


def locked(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


GOOD = {"a.ipynb": sums()}
BAD_ZIPS = {
    "is cut off or damaged": zipped(GOOD)[:-30],
    "is locked with a password": locked(zipped(GOOD)),
    "is not packed in the usual way": zipped(GOOD, zipfile.ZIP_BZIP2),
    "is a zip inside a zip": zipped({"inner.zip": zipped(GOOD)}),
    "holds no files": zipped({"../a.ipynb": sums(), "empty/": ""}),
    "holds more than 3 files": zipped(dict.fromkeys("abcd", "")),
    "is larger than 1 MB unpacked": zipped(GOOD | {"zeros": bytes(2**20)}),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_costs_only_its_student(tmp_path, monkeypatch, cause):
    monkeypatch.setattr(uploads, "MOST_OWN_FILES", 3)
    monkeypatch.setattr(uploads, "MOST_OWN_ZIP_MB", 1)
    members = {"ann_1_20_w.zip": BAD_ZIPS[cause], "bo_2_21_w.ZIP": zipped(GOOD)}
    ann, bo = from_zip(tmp_path, members).values()
    assert not ann.counted and ann.why_not(SUMS).startswith("w.zip") and cause in ann.why_not(SUMS)
    assert bo.counted[SUMS].upload.name == "w.ZIP/a.ipynb"
    assert bo.return_as(SUMS) == "bo_2_21_01_sums_feedback.zip"


def test_a_zip_with_any_byte_changed_is_read_rightly_or_has_a_cause(tmp_path):
    whole, rng = zipped({"é.ipynb": sums()}), random.Random(0)
    for place in range(len(whole)):
        data = whole[:place] + rng.randbytes(1) + whole[place + 1 :]
        files = from_one(tmp_path, {"w.zip": data})
        if files.counted:
            assert files.counted[SUMS].notebook().cells[0].source == "# Task: half\nhalf = 0.5"
        else:
            assert files.why_not(SUMS)
