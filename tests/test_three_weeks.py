"""The term of docs/teaching.md, on the course's own exercises, with Canvas's files."""

import csv
import io
import re
import zipfile
from contextlib import chdir, redirect_stdout

import nbformat
from nbconvert import HTMLExporter

from lecture_lib.course.checks import read_checks
from lecture_lib.course.in_notebook import NotebookChecks
from lecture_tools.master import role_of
from tests.support import REPORT, ROOT
from tests.support.course import lecture, need_sandbox
from tests.support.marking import marking

FIRST, SECOND = "01_error_and_accuracy", "11_precision_and_recall"
EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (4),Error and accuracy (5),Week 2 (6),Capstone report (7)
    Points Possible,,,,,5,10,10,20
"Abel, Ann",101,,ann,A,5,,,
"Bird, Bo",102,,bo,A,4,,,
"Cole, Cy",103,,cy,A,3,,,
"Dunn, Di",104,,di,A,2,,,
"""  # noqa: E501
PRECISION = """import mine
def precision_at(y_true, scores, threshold):
    return mine.share(y_true[scores >= threshold])"""
MINE = "def share(flags):\n    return flags.mean() if len(flags) else float('nan')"
DECISIONS = """student,exercise,task,points,comment,extension,late_rule
,,,,,,10% a day
Bo Bird,01,4,1,You argued it well in class: $\\sqrt{2}$.,,
Di Dunn,11,,,,2,
"""


def answered(exercise, signed="", **answers):
    """The released notebook, as a student saves it."""
    notebook = nbformat.read(f"course/exercises/{exercise}.ipynb", 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('check.sign("")', f'check.sign("{signed}")')
        if role_of(cell)[0] == "answer" and (task := role_of(cell)[1]) in answers:
            cell.source = f"# Task: {task}\n{answers[task]}"
    return nbformat.writes(notebook)


def own_f_score(student, folder):
    """Worked out from the question that the student's notebook shows."""
    check = NotebookChecks(read_checks(folder / f"course/exercises/checks/{SECOND}.json"))
    release = re.search(r'question\(\\"spam_f2\\", \\"(\w+)', answered(SECOND))[1]
    with redirect_stdout(shown := io.StringIO()):
        check.sign(student)
        check.question("spam_f2", release)
    _, spam, flagged, tp, beta = map(float, re.findall(r"\d+(?:\.\d+)?", shown.getvalue())[:5])
    return f"spam_f2 = (1 + {beta}**2) * {tp} / ({beta}**2 * {spam} + {flagged})"


def report(words):
    notebook = nbformat.read("course/notebooks/26_your_own_data.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(words))
    return notebook


def grade(name, files, *options):
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return lecture("grade", name, "--out", "marks", "--solutions", ROOT, *options)


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def upload(folder):
    """Import the filled gradebook, as Canvas does, and export it again."""
    export, filled = table(folder / "export.csv"), table(folder / "marks/gradebook-filled.csv")
    assert "Quiz (4)" not in filled[0]
    for row, new in zip(export, filled, strict=True):
        for title, cell in zip(filled[0], new, strict=True):
            row[export[0].index(title)] = cell
    with (folder / "export.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(export)
    return [",".join(row[6:]) for row in export[2:]]


def practice_week(folder):
    lecture("release", "course", "01", "--solutions", ROOT)
    right = {"noon_forecast_mse": "noon_forecast_mse = 5.25"}
    flaw = {letter: {"lost_parcel_flaw": f"lost_parcel_flaw = '{letter}'"} for letter in "ad"}
    files = {
        "abelann_101_9001_a.ipynb": answered(FIRST, **right, **flaw["d"]),
        "birdbo_102_9002_a.ipynb": answered(FIRST, **flaw["a"]),
        "colecy_103_9003_a.pdf": "%PDF-1.7",
    }
    grade("week1.zip", files, "--gradebook", "export.csv")
    assert upload(folder) == ["2,,", "0,,", ",,", ",,"]

    (folder / "marks/decisions.csv").write_text(DECISIONS)
    lecture("grade", "--out", "marks", "--gradebook", "export.csv")
    assert upload(folder) == ["2,,", "1,,", ",,", ",,"]

    again = {
        "birdbo_102_9004_a-1.ipynb": answered(FIRST, **right, **flaw["a"]),
        "colecy_LATE_103_9005_a.ipynb": answered(FIRST, **right, **flaw["d"]),
    }
    grade("week1-again.zip", again, "--gradebook", "export.csv")
    assert upload(folder) == ["2,,", "2,,", "1,,", ",,"]  # the override holds; a day costs 1 of 10


def credit_week(folder):
    lecture("release", "course", "11", "--credit", "marks", "--solutions", ROOT)
    anns, dis = own_f_score("ann", folder), own_f_score("di", folder)
    files = {
        "abelann_101_9011_b.ipynb": answered(SECOND, "ann", spam_f2=anns, precision_at=PRECISION),
        "abelann_101_9012_mine.py": MINE,
        "birdbo_102_9013_b.ipynb": answered(SECOND, "ann", spam_f2=anns),
        "colecy_103_9014_b.ipynb": answered(SECOND, spam_f2="spam_f2 = 0.5405"),
        "dunndi_LATE_104_9015_b.ipynb": answered(SECOND, "di", spam_f2=dis),
    }
    grade("week2.zip", files, "--gradebook", "export.csv", "--column", "Week 2")
    assert upload(folder) == ["2,3,", "2,1,", "1,,", ",1,"]  # Cy did not sign; Di has an extension
    assert "both signed as “ann”" in (folder / "marks/copying.html").read_text()
    lecture("release", "course", "11", "--worked", "--solutions", ROOT)
    assert "def precision_at" in (folder / f"course/worked/{SECOND}.ipynb").read_text()


def report_week(folder, browser):
    lecture("release", "course", "26", "26c", "--solutions", ROOT)
    with (folder / "marks/decisions.csv").open("a") as decisions:
        decisions.write("student,exercise,group\nBo Bird,26c,Owls\nCy Cole,26c,Owls\n")
    page, _ = HTMLExporter().from_notebook_node(report("We followed <b>forty</b> wells."))
    files = {
        "abelann_101_9021_study.ipynb": nbformat.writes(report("One row is one hive.")),
        "birdbo_102_9022_study.html": page,
    }
    assert "lecture mark marks" in grade("week3.zip", files, "--gradebook", "export.csv")
    assert upload(folder) == ["2,3,", "2,1,", "1,,", ",1,"]
    with marking(browser, folder / "marks", folder / "lab") as marker:
        marker.mark("spam_f2", "Cole, Cy", "0", comment="These are the practice numbers.")
        marker.mark("capstone_report", "Abel, Ann", "124", comment="Give the interval.")
        marker.go_to("capstone_report", "Owls")
        assert "We followed forty wells." in marker.work.inner_text()
        marker.mark("capstone_report", "Owls", points=17.5)
    assert upload(folder) == ["2,3,4", "2,1,17.5", "1,0,17.5", ",1,"]


def test_a_term_from_release_to_return(tmp_path, browser):
    need_sandbox()
    (tmp_path / "export.csv").write_text(EXPORT)
    (tmp_path / "lab").mkdir()
    with chdir(tmp_path):
        practice_week(tmp_path)
        credit_week(tmp_path)
        report_week(tmp_path, browser)
    marks = tmp_path / "marks"
    assert [[row[0], *row[3:]] for row in table(marks / "term.csv")[1:]] == [
        ["Abel, Ann", "2", "3", "4", "9", "40", "complete"],
        ["Bird, Bo", "2", "1", "17.5", "20.5", "40", "complete"],
        ["Cole, Cy", "1", "0", "17.5", "18.5", "40", "complete"],
        ["Dunn, Di", "not handed in", "1", "not handed in", "1", "40", "complete"],
    ]
    assert (marks / "decisions.csv").read_text().startswith(DECISIONS)
    with zipfile.ZipFile(marks / f"return/{FIRST}.zip") as returned:
        names = returned.namelist()
        assert [name.split("_")[2] for name in names] == ["9001", "9004", "9005"]
        (cell,) = nbformat.reads(returned.read(names[1]), 4).cells
        assert "You argued it well in class: $\\sqrt{2}$." in cell.outputs[0].data["text/html"]
    with zipfile.ZipFile(marks / f"return/{REPORT}.zip") as returned:
        ann, owls = (returned.read(name).decode() for name in returned.namelist())
        assert "Give the interval." in ann and "17.5 of 20 points" in owls
    assert not any("both signed" in page.read_text() for page in marks.glob("feedback/*"))
