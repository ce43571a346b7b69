"""A signature lets a notebook's scripts run, so only the course's own lessons get one."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from tests.support.course import NAME, lecture

LESSON = f"notebooks/{NAME}.ipynb"
SCRIPT = nbformat.v4.new_output("display_data", {"text/html": "<script>1</script>"})


def is_signed(file):
    return NotebookNotary().check_signature(nbformat.read(file, 4))


def first_code_cell(notebook):
    return next(cell for cell in notebook.cells if cell.cell_type == "code")


def test_a_copy_and_a_teachers_release_are_signed_where_they_are_opened(
    mine, tmp_path, monkeypatch
):
    assert is_signed(mine / LESSON)
    lecture("release", tmp_path / "week 1")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "another computer"))
    for course in (mine, tmp_path / "week 1"):
        lecture("copy", course)
        assert is_signed(course / LESSON)


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: first_code_cell(notebook).outputs.append(SCRIPT),
        lambda notebook: first_code_cell(notebook).update(source="1"),
        lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell("Mine.")),
    ],
)
def test_a_changed_lesson_is_not_signed(mine, change):
    notebook = nbformat.read(mine / LESSON, 4)
    change(notebook)
    nbformat.write(notebook, mine / LESSON)
    lecture("copy", mine)
    assert not is_signed(mine / LESSON)


def test_a_copy_is_made_even_where_jupyter_can_keep_no_signatures(built, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "a file" / "data"))
    assert "Added 4 files" in lecture("copy", tmp_path / "mine")
