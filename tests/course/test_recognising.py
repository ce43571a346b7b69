"""Which of a student's files counts, in the forms that students hand in, and what comes with it."""

import json
import zipfile

import jupytext
import nbformat
import pytest
from nbconvert import HTMLExporter, PythonExporter

from lecture_lib.course.errors import CourseError
from lecture_tools.master import Master
from lecture_tools.material import material_root
from lecture_tools.notebooks import LINK, new_notebook, sources
from lecture_tools.teaching.solutions_folder import catalogue_of
from lecture_tools.teaching.submissions import companions, reading, recognising
from lecture_tools.teaching.submissions.uploads import open_uploads
from tests.support.course import RIGHT, answered, lecture, need_sandbox, read_grades
from tests.support.uploads import (
    CATALOGUE,
    REPORT,
    ROOTS,
    SUMS,
    cell,
    from_one,
    from_zip,
    notebook,
    sums,
    write_folder,
    zipped,
)

STUDY = ['TARGET = "sick"', "study.open_test_set()"]


def untouched(*code):
    return nbformat.writes(new_notebook([nbformat.v4.new_code_cell(text) for text in code]))


def as_page(*code):
    return HTMLExporter(template_name="basic").from_notebook_node(
        nbformat.reads(untouched(*code), 4)
    )[0]


def in_moodle(tmp_path, files):
    """`files` has a content for each name and hour."""
    members = {
        zipfile.ZipInfo(f"Ann_1_assignsubmission_file/{name}", (2026, 10, 5, hour, 0, 0)): content
        for (name, hour), content in files.items()
    }
    (handed_in,) = from_zip(tmp_path, members).values()
    return handed_in.counted[SUMS]


def test_the_latest_that_was_worked_in_counts(tmp_path):
    files = {("z.ipynb", 8): sums(1), ("a.ipynb", 9): sums(2)}
    found = in_moodle(tmp_path, files | {("blank.ipynb", 10): untouched("# Task: half")})
    assert found.remarks == ["3 submissions, and a.ipynb counted, not: z.ipynb, blank.ipynb"]
    assert found.upload.attempt == 0  # a zip's times say nothing about another download


def test_a_tie_is_listed_but_a_copy_is_not(tmp_path):
    found = in_moodle(tmp_path, {("a.ipynb", 9): sums(1), ("a (1).ipynb", 9): sums(2)})
    assert found.upload.name == "a (1).ipynb"
    assert found.remarks[1] == "a tie: a.ipynb has the same time, so the name decided"
    assert not in_moodle(tmp_path, {("a.ipynb", 9): sums(), ("b.ipynb", 9): sums()}).remarks


def test_a_later_download_of_the_same_files_has_the_same_digest(tmp_path):
    early, late = ({("a.ipynb", hour): sums(), ("m.py", hour): ""} for hour in (8, 9))
    assert in_moodle(tmp_path, early).digest == in_moodle(tmp_path, late).digest


def test_canvas_goes_by_its_numbers(tmp_path):
    members = {"ann_1_1000_a.ipynb": sums(1), "ann_1_999_b.ipynb": sums(2), "ann_1_1001_m.py": ""}
    (files,) = from_zip(tmp_path, members).values()
    assert (files.counted[SUMS].upload.name, files.counted[SUMS].upload.attempt) == (
        "a.ipynb",
        1001,
    )


def test_a_broken_notebook_beside_a_good_one_is_listed(tmp_path):
    files = from_one(tmp_path, {"a.ipynb": sums(), "final.ipynb": sums()[:50]})
    assert files.counted[SUMS].remarks == [
        "2 submissions, and a.ipynb counted, not: final.ipynb is cut off or damaged."
    ]


def test_a_zip_of_the_whole_course_hands_in_what_was_worked_in(tmp_path):
    root, name = material_root(), "11_precision_and_recall"
    stored = [*root.glob("exercises/*.ipynb"), *root.glob("[ns]*s/[12][16]*.*[yb]")]
    course = {f"course/{file.relative_to(root)}": file.read_bytes() for file in stored}
    mine = f"course/exercises/{name}.ipynb"
    course[mine] = course[mine].replace(b"spam_f2 = ...", b"spam_f2 = 0.5")
    files = from_one(tmp_path, {"all.zip": zipped(course)}, catalogue_of(root / "solutions"))
    assert files.exercises() == {name}
    assert (files.counted[name].upload.name, files.counted[name].remarks) == (f"all.zip/{mine}", [])
    assert len(files.counted) > 30 and not any(s.is_solution for s in files.counted.values())


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        ({"a.ipynb": sums(), "b.ipynb": untouched("# Task: root")}, {SUMS, ROOTS}),
        ({"x/a.ipynb": sums(), "x/b.ipynb": untouched("# Task: root")}, {SUMS}),
        ({"x/a.ipynb": sums(), "x/02_roots.ipynb": "{"}, {SUMS, ROOTS}),
        ({"x/b.ipynb": untouched("# Task: root")}, {ROOTS}),
        ({"a.ipynb": sums(), "02_roots.csv": "1,2"}, {SUMS}),
        ({"a.ipynb": sums(), "lesson.ipynb": untouched(*STUDY)}, {SUMS}),
        ({"02_roots.pdf": "%PDF"}, {ROOTS}),
        ({"a.txt": notebook(cell("<!-- Task: why -->\nBecause.", "markdown"))}, {ROOTS}),
    ],
)
def test_the_exercises_that_were_meant(tmp_path, files, meant):
    assert from_one(tmp_path, files).exercises() == meant


def test_solutions_are_known(tmp_path, master):
    forms = [
        nbformat.writes(Master(master).solution()),
        notebook("# Task: half\nhalf = 0.5", "# Definition: half\ntask = ..."),
        notebook("# Task: half\nhalf = 0.5", lecture={"worked": True}),
        notebook("# Task: half\n# Definition: half is one over two\nhalf = 0.5"),
    ]
    found = [from_one(tmp_path, {"a.ipynb": form}).counted[SUMS].is_solution for form in forms]
    assert found == [True, True, True, False]


@pytest.mark.parametrize("form", ["py:percent", "py:light", "exported"])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_script_has_its_notebook_s_cells(tmp_path, master, form, encoding, newline):
    double = "def double(x):\n    y = x\n\n    # + x again\n    return y + x  # é"
    mine = answered(master, **RIGHT | {"double": double})
    mine.cells.insert(4, nbformat.v4.new_markdown_cell("## Task 2\n\nDouble it."))
    exported = form == "exported"
    text = PythonExporter().from_notebook_node(mine)[0] if exported else jupytext.writes(mine, form)
    found = from_one(tmp_path, {"a.py": text.replace("\n", newline).encode(encoding)}).counted[SUMS]
    assert sources(found.notebook())[1:] == sources(mine)[1:]
    assert found.worked_in and found.files() == {}


def test_a_notebook_and_its_paired_script_are_one_file(tmp_path, master):
    for mine, worked_in in [(answered(master), False), (answered(master, **RIGHT), True)]:
        pair = {"a.ipynb": nbformat.writes(mine), "a.py": jupytext.writes(mine, "py:percent")}
        found = from_one(tmp_path, pair).counted[SUMS]
        assert (found.upload.name, found.worked_in, found.remarks) == ("a.ipynb", worked_in, [])


def test_a_script_s_header_and_options_are_never_evaluated(tmp_path):
    header = "# ---\n# jupyter:\n#   jupytext: {text_representation: {format_name: no}}\n# ---\n"
    script = f"{header}# %% language='R' {'a= ' * 1000}\n# Task: half\nhalf = 1\n"
    found = from_one(tmp_path, {"a.py": script}).counted[SUMS]
    assert sources(found.notebook()) == [("code", "# Task: half\nhalf = 1")]


def test_modules_and_data_come_along(tmp_path):
    module = "def half(): ...\ndef double(x): ..."
    own = {"a.ipynb": sums(), "mine.py": module, "data/01_sums.csv": "1", "01_sums.pdf": "%PDF"}
    own |= {"checks/01_sums.json": "{}", "data/a:b": "", f"{'x' * 300}.csv": "", "data": ""}
    members = {f"work/{name}": content for name, content in own.items()} | {"elsewhere.py": ""}
    files = from_one(tmp_path, {"w.zip": zipped(members), "z.zip": zipped({"work/mine.py": ""})})
    found = files.counted[SUMS]
    assert found.files() == {"mine.py": module.encode(), "data/01_sums.csv": b"1"}
    assert found.remarks == [] and files.why_not(ROOTS) == ""


def test_a_changed_or_renamed_module_changes_the_digest(tmp_path):
    helpers = [{}, {"m.py": "1"}, {"m.py": "2"}, {"n.py": "2"}]
    zips = [zipped({"a.ipynb": sums()} | helper) for helper in helpers]
    assert len({from_one(tmp_path, {"w.zip": z}).counted[SUMS].digest for z in zips}) == 4


def test_canvas_s_renaming_is_undone(tmp_path):
    own = {
        "a-1.ipynb": sums(),
        "mine-1.py": "old",
        "mine-2.py": "new",
        "t.csv": "t",
        "t-1.csv": "u",
    }
    members = {f"ann_1_{n}_{name}": own[name] for n, name in enumerate(own, start=20)}
    write_folder(tmp_path, {"c.zip": zipped(members)})
    with open_uploads(tmp_path / "c.zip", CATALOGUE) as uploads:
        files = recognising.sort_out(*uploads.values(), CATALOGUE).counted[SUMS].files()
    assert (files["mine.py"], files["t.csv"], files["t-1.csv"]) == (b"new", b"t", b"u")


def test_what_is_too_much_or_a_link_is_left_out_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(companions, "MOST_COMPANIONS", 3)
    monkeypatch.setattr(companions, "MOST_COMPANIONS_MB", 1)
    write_folder(tmp_path, {"secret": "42", "class/ada/a.ipynb": sums()})
    (tmp_path / "class/ada/link.py").symlink_to(tmp_path / "secret")
    own = {"big.py": bytes(2**20 + 1), "mine.py": "# Longer", "s.csv": "1", "t.csv": "12"}
    found = from_one(tmp_path, own).counted[SUMS]
    assert set(found.files()) == {"mine.py", "s.csv"}
    assert found.remarks == ["was run without big.py, link.py, t.csv (too much, or unreadable)"]


def test_a_report_is_known_by_all_of_its_texts(tmp_path):
    sheet = notebook(cell("<!-- Task: report -->\nSee the other file.", "markdown"))
    files = from_one(tmp_path / "1", {"a.ipynb": notebook(*STUDY), "z.ipynb": sheet})
    assert files.counted[REPORT].upload.name == "a.ipynb"
    assert not from_one(tmp_path / "2", {"a.ipynb": notebook(STUDY[0])}).counted
    assert not from_one(tmp_path / "3", {"a.ipynb": untouched(*STUDY)}).counted[REPORT].worked_in


def test_a_report_as_a_web_page(tmp_path):
    page = as_page(*STUDY)
    assert "TARGET = " not in page
    found = from_one(tmp_path, {"a.html": page, "a.ipynb": notebook(*STUDY)}).counted[REPORT]
    (only,) = found.notebook().cells
    assert (only.cell_type, only.source, found.worked_in) == ("code", "", True)
    assert [(out.output_type, out.data) for out in only.outputs] == [
        ("display_data", {"text/html": page})
    ]


def test_an_exercise_is_never_taken_for_a_report(tmp_path):
    files = from_one(tmp_path / "1", {"a.ipynb": notebook("# Task: half", *STUDY)})
    assert list(files.counted) == [SUMS]
    files = from_one(tmp_path / "2", {"a.html": as_page('check = load_checks("01_sums")', *STUDY)})
    assert not files.counted and files.why_not(SUMS) == "a.html is not a notebook, but a web page."


def with_sums(*cells):
    return notebook("# Task: half", *cells)


TOO_MUCH = [
    ("a.ipynb", '{"cells": [' + "[]," * 200_000, "too large to read"),
    ("a.ipynb", '{"cells": [' + "0," * 2_000_000, "too large to read"),
    ("a.ipynb", '{"cells": [' + '""' * 2_000_000, "too large to read"),
    ("a.ipynb", with_sums(*[""] * 2_000), "more than 2,000 cells"),
    ("a.ipynb", with_sums(" " * 1_000_000), "more than 1,000,000 characters"),
    ("a.ipynb", with_sums(cell("", x=json.loads("[" * 60 + "]" * 60))), "more than 50 levels"),
    ("a.ipynb", '{"cells": ' + "[" * 50_000, "cut off or damaged"),
    ("a.py", "# Task: half" + "\n" * 3_001, "too long for a script"),
    ("a.py", "# Task: half\n" + "x" * 5_001, "too long a line"),
    ("a.html", "<b>" * 1_000_001, "too large to read"),
    ("a.html", "&#" + "1" * 5_000, "not a notebook"),
]


@pytest.mark.parametrize(("name", "text", "cause"), TOO_MUCH, ids=[case[2] for case in TOO_MUCH])
def test_a_file_past_a_limit_is_its_student_s_cause(tmp_path, name, text, cause):
    files = from_one(tmp_path, {name: text})
    assert not files.counted and cause in files.why_not(SUMS)


def test_long_output_and_pasted_pictures_are_within_the_limits(tmp_path):
    printed = {"output_type": "stream", "name": "stdout", "text": ['[{"a\\": [1, 2]}]\n'] * 100_000}
    picture = cell(f"![](data:image/png;base64,{'A' * 2_000_000})", "markdown")
    files = from_one(tmp_path, {"a.ipynb": with_sums(cell("", outputs=[printed]), picture)})
    assert list(files.counted) == [SUMS]


def test_reading_one_student_s_files_has_an_end(tmp_path, monkeypatch):
    monkeypatch.setattr(recognising, "MOST_SECONDS", 0)
    files = from_one(tmp_path, {"a.csv": "", "b.ipynb": sums()})
    assert files.why_not(SUMS) == "There is too much to read, so it stopped at b.ipynb."


def test_a_search_for_links_passes_over_unclosed_brackets():
    text = "[" * 200_000 + "[](" * 200_000 + " [the lesson](../a.ipynb#top), [web](https://a.b)"
    assert LINK.findall(text) == [("the lesson", "../a.ipynb")]


ODD = [None, 3, True, "x", [], [None], ["a", 1], [[]], {}, {"a": None}, {"lecture": []}]


@pytest.mark.parametrize("field", ["cell_type", "source", "metadata", "outputs", "attachments"])
def test_odd_shapes_are_mended_or_refused(field):
    for value in ODD:
        stored = {"cells": [cell("x") | {field: value}], "metadata": value}
        try:
            read = reading.from_json(json.dumps(stored).encode(), "a")
        except CourseError as error:
            assert str(error) == "a is cut off or damaged."
            assert field != "metadata" and (value is not None or field == "cell_type")
        else:
            assert isinstance(read.cells[0].source + read.cells[0].cell_type, str)
            assert read.metadata.get("lecture", {}) == {}


def test_half_a_character_is_replaced():
    printed = {"output_type": "stream", "text": "\ud83d 😀"}
    read = reading.from_json(notebook(cell("'\udc00'", outputs=[printed])).encode(), "a")
    assert (read.cells[0].source, read.cells[0].outputs[0].text) == ("'?'", "? 😀")


def test_a_zip_with_a_module_and_a_script_are_graded(tmp_path, master):
    need_sandbox()
    importing = answered(master, **RIGHT | {"double": "from mine import double"})
    members = {
        "ann_1_20_w.zip": zipped(
            {"w/a.ipynb": nbformat.writes(importing), "w/mine.py": RIGHT["double"]}
        ),
        "bo_2_21_a.py": jupytext.writes(answered(master, **RIGHT), "py:percent"),
        "cy_3_22_a.ipynb": nbformat.writes(importing),
        "cy_3_23_mine-1.py": RIGHT["double"],
    }
    write_folder(tmp_path, {"c.zip": zipped(members)})
    lecture("grade", tmp_path / "c.zip", "--out", tmp_path / "out", "--solutions", master.parent)
    rows = read_grades(tmp_path / "out").values()
    assert [(row["points"], row["status"]) for row in rows] == [("7", "graded")] * 3
