"""Whose mark is whose, across a term's downloads and lists."""

import zipfile
from io import BytesIO

import pytest

from lecture_tools.teaching.reports.returning import return_zips
from lecture_tools.teaching.results.records import Records
from lecture_tools.teaching.results.roster import Listed, Roster
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.term import hand_in, term_of

FULL, NONE = {"a": "passed", "b": "passed"}, {"a": "wrong", "b": "wrong"}


def enrol(root, platform, *rows, exercise=""):
    Records(root / "records").store_roster(Roster(platform, list(rows), exercise))


def points(root, decisions=None):
    found = {}
    for grade in term_of(root, decisions).grades:
        found.setdefault(grade.person.full_name, []).append(grade.points)
    return found


@pytest.mark.parametrize("name", ["Jane Doe", "doe_jane", "JD", "jd@uni.example", "1011"])
def test_a_folder_is_matched_by_name_login_or_id(tmp_path, name):
    enrol(tmp_path, "Canvas", Listed("1011", "Doé, Jane", ["jd@uni.example"]), Listed("2", "Al"))
    hand_in(tmp_path, Student("doejane", "Canvas", "1011"), answers=NONE, attempt=5)
    hand_in(tmp_path, name, answers=FULL, batch=2)
    assert points(tmp_path) == {"Al": [None], "Doé, Jane": [4]}


def test_in_doubt_people_stay_apart(tmp_path):
    enrol(tmp_path, "Canvas", *(Listed(n, "Doe, Jane") for n in "12"), Listed("3", "Al", ["al7"]))
    for name in ("Jane Doe", "Al", "al7", Student("doejane", "Canvas", "9")):
        hand_in(tmp_path, name)
    term = term_of(tmp_path, "student,exercise,points\nJane Doé,01,4")
    assert [g.points for g in term.grades if g.person.rows] == [None] * 3
    assert [g.points for g in term.grades if not g.person.rows] == [1.5] * 4
    assert "no single student" in term.notes[0]


def test_moodles_ids_change_each_week_and_addresses_tell_namesakes_apart(tmp_path):
    for exercise, ids in {"01_sums": "12", "02_more": "43"}.items():
        rows = [
            Listed(n, "Li Wei", [f"{who}@uni.example"]) for n, who in zip(ids, "ab", strict=True)
        ]
        enrol(tmp_path, "Moodle", *rows, exercise=exercise)
        for n, answers in zip(ids, (FULL, NONE), strict=True):
            hand_in(tmp_path, Student("Li Wei", "Moodle", n), exercise, answers=answers)
    assert sorted(points(tmp_path).values()) == [[0, 0], [4, 4]]
    assert sorted(points(tmp_path, "student,exercise,points\nLi Wei (3),02,1").values())[0] == [
        0,
        1,
    ]


def test_without_a_worksheet_a_name_joins_the_weeks(tmp_path):
    hand_in(tmp_path, Student("Al Bo", "Moodle", "1"))
    hand_in(tmp_path, Student("Cy", "Moodle", "1"), "02_more", answers=NONE, batch=2)
    hand_in(tmp_path, Student("Al Bo", "Moodle", "2"), "02_more", answers=FULL, batch=2)
    assert points(tmp_path) == {"Al Bo": [1.5, 4], "Cy": [None, 0]}


def test_a_groups_id_is_not_a_students(tmp_path):
    hand_in(tmp_path, Student("Owls", "Moodle", "12"), return_as="Owls_12_.html")
    hand_in(tmp_path, Student("Foxes", "Moodle", "13"), answers=NONE)
    decisions = "student,exercise,task,points,comment\nOwls (12),01,b,1,Shared\nBo,01,a,0,Private"
    assert points(tmp_path, decisions) == {"Foxes": [0], "Owls": [2.5]}
    members = [("11", "Al", "Owls"), ("12", "Cy", "Foxes"), ("13", "Bo", "Owls")]
    enrol(tmp_path, "Moodle", *(Listed(i, n, group=g) for i, n, g in members), exercise="01_sums")
    assert points(tmp_path) == {"Al": [2.5], "Bo": [1], "Cy": [0]}
    ((_, zipped),) = return_zips(term_of(tmp_path))
    page = zipfile.ZipFile(BytesIO(zipped)).read("Owls_12_.html").decode()
    assert "Shared" in page and "Private" not in page


def test_a_teacher_names_a_group_for_one_exercise(tmp_path):
    enrol(tmp_path, "", *(Listed(name, name) for name in ("Al", "Bo", "Cy")))
    for exercise in ("01_sums", "02_more"):
        hand_in(tmp_path, "al", exercise)
    rows = "student,exercise,group,task,points\nOwls,02,,b,1\nAl,02,Owls\nBo,02,owls"
    assert points(tmp_path, rows) == {"Al": [1.5, 2.5], "Bo": [None, 2.5], "Cy": [None, None]}


@pytest.mark.parametrize(
    ("later", "due"),
    [
        ({"answers": NONE}, 0),
        ({"answers": NONE, "worked_in": False}, 1.5),
        ({"answers": FULL, "is_solution": True}, 1.5),
        ({"cause": "a.pdf is not a notebook."}, 1.5),
        ({"answers": {}}, 1.5),
        ({"answers": FULL, "attempt": 4}, 1.5),  # an older download, graded later
    ],
)
def test_which_submission_counts(tmp_path, later, due):
    sender = Student("bo", "Canvas", "7")
    hand_in(tmp_path, sender, attempt=5)
    hand_in(tmp_path, sender, batch=2, **{"attempt": 6} | later)
    (grade,) = term_of(tmp_path).grades
    assert grade.points == due
    assert due or "did better: 1.5 of 4 points" in grade.concerns[0]


@pytest.mark.parametrize("has_worksheets", [False, True])
def test_last_weeks_notebook_in_this_weeks_download_makes_no_new_people(tmp_path, has_worksheets):
    for batch, (exercise, ids) in enumerate({"01_sums": "12", "02_more": "34"}.items(), start=1):
        senders = [Student(name, "Moodle", n) for name, n in zip(("Al", "Bo"), ids, strict=True)]
        for sender in senders:
            hand_in(tmp_path, sender, exercise, batch=batch)
        if has_worksheets:
            enrol(tmp_path, "Moodle", *(Listed(s.id, s.name) for s in senders), exercise=exercise)
    hand_in(tmp_path, senders[0], answers=FULL, batch=2)
    hand_in(tmp_path, senders[1], answers={}, batch=2)
    assert points(tmp_path) == {"Al": [4, 1.5], "Bo": [1.5, 1.5]}


def test_a_namesake_is_never_matched_by_ruling_out_the_other(tmp_path):
    enrol(tmp_path, "", Listed("31", "Li Wei", ["lw1"]), Listed("32", "Li Wei", ["lw2"]))
    for batch, name in [(1, "lw2"), (2, "lw2"), (2, "Li Wei")]:
        hand_in(tmp_path, name, batch=batch)
    assert points(tmp_path) == {"Li Wei": [1.5], "Li Wei (31)": [None], "Li Wei (32)": [1.5]}
    assert [grade.waits_for for grade in term_of(tmp_path).grades].count("not on the roster") == 1


def test_another_address_is_another_person(tmp_path):
    for number, exercise in enumerate(("01_sums", "02_more"), start=1):
        row = Listed(str(number), "Li Wei", [f"lw{number}@uni.example"])
        enrol(tmp_path, "Moodle", row, exercise=exercise)
        hand_in(tmp_path, Student(row.name, "Moodle", row.id), exercise, batch=number)
    assert points(tmp_path) == {"Li Wei (1)": [1.5, None], "Li Wei (2)": [None, 1.5]}
    assert "count as two people" in term_of(tmp_path).notes[0]


def test_last_weeks_exercise_in_a_groups_upload_is_this_weeks_members(tmp_path):
    for number, (exercise, owl) in enumerate({"01_sums": "Al", "02_more": "Bo"}.items()):
        rows = [Listed(f"{number}{n}", n, group="Owls" * (n == owl)) for n in ("Al", "Bo")]
        enrol(tmp_path, "Moodle", *rows, exercise=exercise)
        hand_in(tmp_path, Student("Owls", "Moodle", "9"), exercise, is_stray=not number)
    assert points(tmp_path) == {"Al": [None, None], "Bo": [1.5, 1.5]}


def test_one_who_leaves_keeps_their_marks_and_decisions(tmp_path):
    enrol(tmp_path, "Canvas", Listed("1", "Al"), Listed("2", "Bird, Bo"), Listed("3", "Cy"))
    hand_in(tmp_path, Student("birdbo", "Canvas", "2"))
    enrol(tmp_path, "Canvas", Listed("1", "Al"))
    decisions = "student,exercise,points\nBo Bird,01,3"
    assert points(tmp_path, decisions) == {"Al": [None], "Bird, Bo": [3]}
