"""Each platform's download and export, through `lecture grade`. The exercise has 7 points."""

import zipfile

import nbformat
import pytest

from tests.support.course import RIGHT, answered, lecture, read_grades
from tests.support.gradebook import column_of, worksheet

CANVAS = """LastName,FirstName,ID,SIS Login ID,Section,Homework (5),Quiz: sums (6),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,14.00,7.00,(read only)
Abel,Ann,11,u11,A,{},5.00,0.00
Bird,Bo,12,u12,A,{},,0.00
Cole,Cy,13,u13,A,,,0.00
Dunn,Di,14,u14,A,EX,,0.00
"""
HALF = {"half": RIGHT["half"]}  # 1 point


@pytest.fixture
def grade(master, tmp_path):
    """Returns the filled export, and what the command said."""

    def run(files, export, *options, fails=False):
        words = ["grade", "--out", tmp_path / "out", "--solutions", master.parent, *options]
        if files:
            with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
                for name, work in files.items():
                    is_text = isinstance(work, str)
                    archive.writestr(
                        name, work if is_text else nbformat.writes(answered(master, **work))
                    )
            words += [tmp_path / "in.zip", "--no-sandbox", "--workers", 1]
        if export:
            (tmp_path / "export.csv").write_text(export, encoding="utf-8-sig")
            words += ["--gradebook", tmp_path / "export.csv"]
        said, filled = lecture(*words, fails=fails), tmp_path / "out" / "gradebook-filled.csv"
        return filled.exists() and filled.read_text(encoding="utf-8-sig"), said

    return run


def test_canvas_from_the_first_download_to_an_appeal(grade, tmp_path):
    files = {
        "abelann_11_901_a.ipynb": HALF,
        "colecy_13_text.html": "<p>Sorry.</p>",
        "dunndi_14_902_a.ipynb": HALF,
    }
    filled, said = grade(files, CANVAS.format("", ""), fails=True)
    assert not filled and "--column" in said
    filled, said = grade(files, CANVAS.format("", ""), "--column", "homework")
    assert column_of(filled, "Homework (5)")[2:] == ["2", "", "", "EX"]
    assert filled.startswith("LastName,FirstName,ID,SIS Login ID,Section,Homework (5)\n")
    assert "'Homework (5)' of export.csv, scaled from 7 to 14 points" in said
    assert "No single row" not in said

    late = {"abelann_LATE_11_950_a.ipynb": RIGHT, "birdbo_LATE_12_951_a.ipynb": HALF}
    filled, said = grade(late, CANVAS.format("2.00", "9.00"))
    assert column_of(filled, "Homework (5)")[2:] == ["14", "9.00", "", "EX"]
    assert "Bird, Bo (9.00, not 2)" in said

    (tmp_path / "out" / "decisions.csv").write_text("student,exercise,points\nCy Cole,01,3.5\n")
    assert column_of(grade(None, None)[0], "Homework (5)")[2:] == ["14", "9.00", "7", "EX"]


def test_moodle_groups_whose_ids_are_also_students(grade):
    files = {
        "Owls_12_assignsubmission_file/a.ipynb": RIGHT,
        "Foxes_13_assignsubmission_file/a.ipynb": HALF,
    }
    names = {11: "Ann Abel", 12: "Cy Cole", 13: "Bo Bird", 14: "Di Dunn"}
    groups = {11: "Owls", 12: "Foxes", 13: "Owls", 14: "Foxes"}
    filled, _ = grade(files, worksheet(names, groups=groups))
    assert column_of(filled, "Grade") == ["100", "14.29", "100", "14.29"]


def test_moodle_late_draft_and_blind(grade, tmp_path):
    export = (
        "Identifier;Full name;Status;Grade;Maximum grade;Last modified (grade);Feedback comments\n"
        "Participant 21;Lee Late;Submitted for grading - 1 day 3 hours late;;2,00;-;\n"
        "Participant 22;Dee Draft;Draft (not submitted);;2,00;-;Ring me.\n"
        "Participant 23;Bea Blind;Submitted for grading;;2,00;-;\n"
    )
    folders = ("Lee Late_21", "Dee Draft_22", "Participant_23")
    grade({f"{name}_assignsubmission_file/a.ipynb": RIGHT for name in folders}, export)
    (tmp_path / "out" / "decisions.csv").write_text("student,late_rule\neveryone,10% a day\n")
    rows = [line.split(";") for line in grade(None, None)[0].splitlines()[1:]]
    assert [row[3] for row in rows] == ["1.6", "2", "2"]
    assert "1.4 points off for 2 days late" in rows[0][6] and rows[1][6] == "Ring me."
    assert "draft" in read_grades(tmp_path / "out")["Dee Draft"]["status"]


def test_a_french_worksheet_and_a_class_list(grade, tmp_path):
    export = "Identifiant,Nom complet,Note,Note maximale\nParticipant5,Zoé Roy,{},20\n"
    (tmp_path / "class.csv").write_text("Name,Login\nZoé Roy,zroy\n", encoding="utf-8")
    names = ["Identifier=Identifiant", "Full name=Nom complet", "Grade=Note"]
    options = [f"--heading={name}" for name in [*names, "Maximum grade=Note maximale"]]
    options += ["--roster", tmp_path / "class.csv"]
    filled, said = grade({"zroy/a.ipynb": RIGHT, "other/a.txt": ""}, export.format(""), *options)
    assert filled == export.format(20) and "Lateness and drafts are unknown" in said
