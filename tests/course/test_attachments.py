"""A teacher's own data, modules and pictures go where they are needed, and nowhere else."""

import shutil

import pytest

from lecture_tools import attachments, finding, material
from lecture_tools.master import Master
from lecture_tools.named_files import imports_in, named_files, strings_in
from tests.support.course import contents, lecture, need_sandbox, read_grades
from tests.support.hand_tasks import WRITTEN_MASTER
from tests.support.released import answer, autograded, printed_by

NAME = "30_wards"
MASTER = """# %% [markdown]
# ![The wards](img/ward%20plan.png "A plan") and [its key](../solutions/notes.txt).

# %%
from tidy import numbers

from lecture_lib.course import load_checks

check = load_checks("30_wards")

# %%
# Task: beds
### BEGIN SOLUTION
beds = sum(numbers("../data/beds.csv"))
### END SOLUTION

# %%
check("beds")

# %%
# Definition: beds
from reference import OLD

from lecture_lib.course.tasks import FunctionTask, Mistake, ValueTask

task = ValueTask(points=1, mistakes=[Mistake("old", sum(numbers(OLD)), "That was last year.")])

# %%
# Task: oldest
def oldest(file):
    ### BEGIN SOLUTION
    return max(numbers(file))
    ### END SOLUTION

# %%
check("oldest")
### BEGIN HIDDEN TESTS
assert all(oldest(f"data/hidden{n}.csv") == 99 for n in range(1))
### END HIDDEN TESTS

# %%
# Definition: oldest
task = FunctionTask(points=2, cases=[{"file": "data/ages.csv"}])
"""
FILES = {
    f"solutions/{NAME}.py": MASTER,
    "solutions/tidy.py": '"""Not for load_checks."""\nnumbers = lambda f: [*map(int, open(f))]\n',
    "solutions/reference.py": 'OLD = "data/old.csv"\n',
    "solutions/data/ages.csv": "30\n70\n",
    "solutions/data/hidden0.csv": "99\n",
    "solutions/data/old.csv": "1\n",
    "solutions/img/ward plan.png": "a picture",
    "solutions/notes.txt": "It is 12.",
    "data/beds.csv": "5\n7\n",
    f"notebooks/{NAME}.py": "# %%\nfrom views.wards import TITLE\n\nprint(TITLE)\n",
    "notebooks/views/wards.py": "from .reading import TITLE\n",
    "notebooks/views/reading.py": (
        'from pathlib import Path\n\nTITLE = (Path(__file__).parent / "title.txt").read_text()\n'
    ),
    "notebooks/views/title.txt": "Wards",
    "notebooks/unused.py": "raise SystemExit\n",
}
OF_THE_EXERCISE = {"tidy.py", "data/ages.csv", "img/ward plan.png"}
RIGHT = {
    "beds": 'beds = sum(numbers("../data/beds.csv"))',
    "oldest": "oldest = lambda file: max(numbers(file))",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def names_in(folder):
    files = (file.relative_to(folder).as_posix() for file in contents(folder))
    return {name for name in files if not name.endswith((".ipynb", ".json", ".pyc", "HERE.txt"))}


@pytest.fixture
def wards(tmp_path, monkeypatch):
    """The teacher's course. Commands are run from outside it."""
    write(tmp_path / "course", FILES)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "course"


def test_a_release_has_what_its_notebooks_need_and_grading_the_rest(wards, tmp_path):
    need_sandbox()
    said = lecture("release", week := tmp_path / "week", "--solutions", "course")
    assert names_in(week) == {
        "data/beds.csv",
        *(f"exercises/{name}" for name in OF_THE_EXERCISE),
        *(f"notebooks/views/{name}" for name in ("wards.py", "reading.py", "title.txt")),
    }
    assert f"Only for grading {NAME}: data/hidden0.csv." in said
    assert printed_by(week / "notebooks" / f"{NAME}.ipynb") == "Wards\n"
    exercise = answer(week / "exercises" / f"{NAME}.ipynb", **RIGHT)
    assert printed_by(exercise).count("✓") == 2
    (tmp_path / "in").mkdir()
    shutil.copy(exercise, tmp_path / "in" / "ada.ipynb")
    lecture("grade", "in", "--out", "out", "--solutions", "course")
    assert read_grades(tmp_path / "out")["ada"]["points"] == "3"
    for_grading = attachments.for_grading(Master(wards / "solutions" / f"{NAME}.py"))
    assert set(for_grading) == {"tidy.py", "data/ages.csv", "data/hidden0.csv", "../data/beds.csv"}


def test_nbgrader_has_the_hidden_files_and_leaves_hand_tasks_to_a_person(wards, tmp_path):
    by_hand = WRITTEN_MASTER[WRITTEN_MASTER.index("# %% [markdown]\n# ## Task 1") :]
    write(wards, {f"solutions/{NAME}.py": f"{MASTER}\n{by_hand}"})
    lecture("nbgrader", course := tmp_path / "nb", "--solutions", wards)
    answers = RIGHT | {"beds": RIGHT["beds"].replace("../", "")}
    assert autograded(course, NAME, **answers, why_recall="Misses cost more.") == (3, 8, True)
    assert names_in(course / "release" / NAME) == {*OF_THE_EXERCISE, "data/beds.csv"}
    released = (course / "release" / NAME / f"{NAME}.ipynb").read_text()
    assert "hidden0" not in released and "tumour" not in released


def test_a_built_course_and_its_copy_follow_the_files(wards, tmp_path, monkeypatch):
    monkeypatch.chdir(wards)
    lecture("build")
    assert names_in(wards / "exercises") == OF_THE_EXERCISE
    assert "up to date" in lecture("build", "--check", "--no-rerun")
    for module in (finding, material):
        monkeypatch.setattr(module, "material_root", lambda: wards)
    lecture("copy", mine := tmp_path / "mine")
    assert printed_by(answer(mine / "exercises" / f"{NAME}.ipynb", **RIGHT)).count("✓") == 2

    write(wards, {"data/beds.csv": "40\n2\n", "notebooks/views/title.txt": "Beds"})
    lecture("release", week := tmp_path / "week")
    assert '"expected": [42' in (week / "exercises" / "checks" / f"{NAME}.json").read_text()
    assert '"Beds\\n"' in (week / "notebooks" / f"{NAME}.ipynb").read_text()


def test_a_later_release_renews_and_removes_its_own_files_only(wards, tmp_path):
    shutil.rmtree(wards / "notebooks")
    lecture("release", week := tmp_path / "week", "--solutions", wards)
    (week / "exercises" / "tidy.py").write_text("# Mine.")
    master = MASTER.replace("data/ages.csv", "data/old.csv")
    write(wards, {"data/beds.csv": "6\n", f"solutions/{NAME}.py": master})
    assert "exercises/tidy.py has been edited" in lecture("release", week, "--solutions", wards)
    assert (week / "exercises" / "tidy.py").read_text() == "# Mine."
    assert (week / "data" / "beds.csv").read_text() == "6\n"
    assert names_in(week / "exercises" / "data") == {"old.csv"}
    lecture("release", week, "30", "--worked", "--solutions", wards)
    assert printed_by(week / "worked" / f"{NAME}.ipynb", "print(beds)") == "6\n"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../../beds.csv", "outside the course"),
        ("link.csv", "outside the course"),
        ("../solutions/data/old.csv", "not a path that students have"),
        ("../marks/beds.csv", "holds marks"),
    ],
)
def test_a_file_that_cannot_travel_stops_the_release(wards, tmp_path, path, cause):
    shutil.rmtree(wards / "notebooks")
    write(
        wards, dict.fromkeys(["../beds.csv", "marks/beds.csv", "marks/records/batches.json"], "8")
    )
    (wards / "solutions" / "link.csv").symlink_to(tmp_path / "beds.csv")
    master = MASTER.replace("../data/beds.csv", path).replace("sum(numbers(OLD))", "0")
    write(wards, {f"solutions/{NAME}.py": master})
    assert cause in lecture("release", "week", "--solutions", wards, fails=True)
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ('read("./data/a.csv")', "data/a.csv"),
        ('%matplotlib inline\nread(Path("data") / "a.csv")', "data/a.csv"),
        ('os.path.join("..", "data", "c.csv")', "../data/c.csv"),
        ('Path.cwd().parent / "data/c.csv"', "../data/c.csv"),
        ('load = lambda name: read(f"data/{name}.csv")\nload("a")', "data/a.csv"),
        ('glob("data/*.csv")', "data/a.csv data/b.csv"),
        ('Path("data").glob("*.csv")', "data/a.csv data/b.csv"),
        ('table["data"] * 2, "*", "", "/", "\\0", "x" * 999', ""),
        ('table.to_csv("d.csv")\nread("d.csv")', ""),
        ('open("d.csv", "w")', ""),
        ('Path("d.csv").write_text("12")', ""),
        ("import a, numpy", "a.py"),
    ],
)
def test_the_ways_to_name_a_file(tmp_path, code, named):
    files = ["d.csv", "a.py", "data/a.csv", "data/b.csv", "../data/c.csv", "../marks.csv"]
    (folder := tmp_path / "notebooks").mkdir()
    write(folder, dict.fromkeys(files, ""))
    assert named_files(folder, strings_in(code) | imports_in(code)) == set(named.split())
