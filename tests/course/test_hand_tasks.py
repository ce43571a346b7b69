"""Essays and plots, from the master to what students and markers get."""

import pytest
from nbgrader.nbgraderformat import MetadataValidator

from lecture_lib.course.checks import checks_as_json, read_checks
from lecture_lib.course.errors import CourseError
from lecture_tools.master import Master, role_of
from tests.support.hand_tasks import WRITTEN_MASTER, write_master


@pytest.fixture
def written(tmp_path):
    return Master(write_master(tmp_path))


def test_the_checks_hold_the_model_answer_and_the_rubric(written, tmp_path):
    (file := tmp_path / "checks.json").write_text(checks_as_json(written.checks))
    essay, plot = read_checks(file)
    assert essay.by_hand and plot.by_hand
    assert essay.worked == "A missed tumour costs far more than a second test."
    assert plot.worked == (
        "```python\nFigure().subplots().plot([0, 1, 4, 9])\n```\n\nIt bends upward."
    )
    assert plot.rubric == {"No labels": -0.5, "Wrong curve": -2}


def test_students_get_neither(written):
    cells = written.exercise().cells
    essay, plot = (cell for cell in cells if role_of(cell)[0] == "answer")
    assert (essay.cell_type, role_of(essay)[1]) == ("markdown", "why_recall")
    assert "replace it with your answer" in essay.source
    assert plot.source.endswith("import Figure\n\n# replace this line with your code")
    theirs = str(cells) + checks_as_json([c.without_worked_solutions() for c in written.checks])
    for secret in ("missed tumour", "[0, 1, 4, 9]", "bends", "costly error", "No labels"):
        assert secret not in theirs


def test_nbgrader_takes_them_for_manually_graded_answers(written):
    notebook = written.solution(with_definitions=False)
    MetadataValidator().validate_nb(notebook)
    marked = [cell.metadata.nbgrader for cell in notebook.cells if "nbgrader" in cell.metadata]
    assert [(m.grade, m.solution, m.locked, m.get("points")) for m in marked] == [
        (True, True, False, 3),
        (False, False, True, None),
        (True, True, False, 2),
        (False, False, True, None),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("No labels", "No x | y labels", "must be one line"),
        ("No labels", "No labels |", "must be one line"),
        ("No labels", "No\\nlabels", "must be one line"),
        ("-0.5", "-5", "worth more than its task"),
        ("points=3,", "points=3, known_by='Why',", "a list of texts"),
        ("points=3,", "points=3, also_right=['Because.'],", "No check judges"),
        ("# ### BEGIN SOLUTION\n", "", "between `### BEGIN SOLUTION`"),
        ("<!-- Task: why_recall -->", "Task: why_recall", "a text cell that starts with"),
        ("# Definition: why_recall\n", "# Definition: why_recall\ntask = 3\n# %%\n", "set `task`"),
        (
            'check("why_recall")',
            'check("why_recall")\n### BEGIN HIDDEN TESTS\nassert 1\n### END HIDDEN TESTS',
            "would never run",
        ),
    ],
)
def test_a_faulty_master_is_refused(tmp_path, old, new, message):
    with pytest.raises(CourseError, match=message):
        Master(write_master(tmp_path, WRITTEN_MASTER.replace(old, new))).exercise()
