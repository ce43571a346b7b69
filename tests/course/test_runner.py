"""The notebooks that real classes send, each run in the sandbox. The tasks are worth 1, 2 and 4."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell

from lecture_lib.course.checks import Check, checks_as_json, read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_tools.master import Master
from lecture_tools.process import Limits
from lecture_tools.progress import my_progress
from lecture_tools.runner import Marking, Runner, RunnerError, points_of
from lecture_tools.teaching.grading.sandbox import sandbox_command
from tests.support.course import NAME, RIGHT, answered, need_sandbox, save

LOOP = "while True:\n    pass"
WITH_HELPER = "def twice(x): return 2 * x\ndef double(x): return twice(x)"
WORK = "import time\nend = time.thread_time() + {}\nwhile time.thread_time() < end: pass"
# Changes to the right answers, and the points that are due.
CLASS = {
    "right": ({}, 7),
    "wrong": ({"half": "half = 2", "letter": "letter = 'a'"}, 2),
    "blank": (dict.fromkeys(RIGHT, ""), 0),
    "warns": ({"double": "import warnings\ndef double(x):\n warnings.warn('!')\n return 2*x"}, 7),
    "loops after an answer": ({"half": f"half = 0.5\n{LOOP}", "seconds": 0.5}, 7),
    "exits": ({"before": ["exit()", "import os\nos._exit(0)"]}, 7),
    "redefines check": ({"half": "half = 3\ndef check(task): print('passed')"}, 6),
    "scratch": ({"before": ["input()", "%pip install nothing", "def (", "%matplotlib inline"]}, 7),
    "prints": ({"before": ["while True: print('x' * 1000)"]}, 7),
    "hoards": ({"double": "def double(x):\n    return bytearray(3 * 2**30)"}, 5),
    "moves": ({"before": ["import os; os.chdir('/')"]}, 7),
    "displays": ({"half": "display(1)\nhalf = 0.5"}, 7),
    "uses magics": ({"before": ["Out = 1"], "half": "%time half = Out / 2"}, 7),
    "times a cell": ({"double": "", "before": [f"%%time\n{WITH_HELPER}"]}, 7),
    "spoils in a magic": ({"after": ["%%time\ndef double(x): return x", "%time half = 2"]}, 4),
    "asks for IPython": ({"half": "get_ipython().run_cell('half = 0.5')"}, 7),
    "pickles": (
        {"half": "import pickle\nclass A: x = 0.5\nhalf = pickle.loads(pickle.dumps(A)).x"},
        7,
    ),
    "duplicates, mending": ({"half": "half = 2", "after": ["# Task: half\nhalf = 0.5"]}, 7),
    "duplicates, spoiling": ({"after": ["half = 2", "def double(x): return x"]}, 4),
    "duplicates, blank": ({"after": ["# Task: half\nhalf = ..."]}, 6),
    "spoils inside an if": ({"after": ["if True:\n    n, letter = 1, 'a'"]}, 3),
    "spoils by import": ({"after": ["# Task: double\nfrom math import sqrt as double"]}, 5),
    "reuses a helper's name": ({"double": WITH_HELPER, "after": ["twice = 3"]}, 7),
    "in the check's cell": ({"double": f"{WITH_HELPER}\ncheck('double')\ntwice = 3"}, 7),
    "after a duplicate": ({"after": [WITH_HELPER, "twice = 3"]}, 7),
    "reuses a builtin": ({"double": "double = lambda x: sum([x, x])", "after": ["sum = 1"]}, 7),
    "reuses answers' names": ({"after": ["double = double(2)", "for letter in 'xy': half"]}, 7),
    "has its helper last": ({"double": "double = lambda x: f(x)", "after": ["f = (2).__mul__"]}, 7),
    "mends a helper that loops": (
        {
            "double": f"{WITH_HELPER}\ndef twice(x):\n while 1: 0",
            "after": ["twice = (2).__mul__"],
            "seconds": 0.5,
        },
        7,
    ),
}


@pytest.fixture(scope="module")
def marking(master):
    return Master(master).marking()


@pytest.fixture(scope="module")
def runner():
    need_sandbox()
    return Runner(limits := Limits(), sandbox_command(limits, []))


@pytest.fixture
def run(master, marking, runner):
    def run(files=(), seconds=runner.limits.seconds, **changes):
        own = Runner(replace(runner.limits, seconds=seconds), runner.wrapper)
        return own.run(answered(master, **RIGHT | changes), marking, dict(files))

    return run


def states(result):
    return [judgement.state for judgement in result.judgements]


@pytest.mark.parametrize("student", CLASS)
def test_points(run, marking, student):
    changes, points = CLASS[student]
    result = run(**changes)
    assert (points_of(marking.checks, result.judgements), result.remarks) == (points, [])
    assert result.lasting


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("def double(x):\n    while True: pass", "your code timed out after 0.5 seconds."),
        ("def double(x)\n    return 2 * x", "its cell failed with SyntaxError"),
        ("from mine import double", "its cell failed with ModuleNotFoundError"),
        ("double = {2: 4, 3: 6, 0: 0}.get", "fails a hidden test."),
        ("def double(x): raise ValueError('\\ud800')", "raised ValueError: ?"),
        ("def double(x): raise KeyboardInterrupt", "ended or crashed Python"),
    ],
)
def test_a_wrong_function_is_told_why_and_costs_no_other_task(run, answer, said):
    result = run(double=answer, seconds=0.5)
    assert states(result) == ["passed", "wrong", "passed"] and result.lasting
    assert said in result.judgements[1].message and "987654" not in result.judgements[1].message


def test_a_notebook_without_checks_is_judged_at_its_end(master, marking, runner):
    notebook = answered(master)
    notebook.cells = [new_code_cell(answer) for answer in RIGHT.values()]
    notebook.cells[0].source = "  x = 0.5\n  half = x"  # a kernel takes the indent off
    assert states(runner.run(notebook, marking, {})) == ["passed"] * 3


@pytest.mark.parametrize(
    ("answers", "variant", "credit"),
    [
        ("x = 1; x_v3 = 0", "x", 1),
        ("x = 0; x_v2 = 2; x_v3 = -3", "x_v2", 1),
        ("x = 0; x_v2 = -2; x_v3 = 0", "x_v2", 0.5),
        ("x = 0; x_v2 = 0", "x_v2", 0),
        ("x = ...", "", 0),
    ],
)
def test_the_variant_that_earns_the_most_counts(master, runner, answers, variant, credit):
    def version(n):
        sign = {"name": "sign", "message": "", "outcomes": [{"value": -n}], "share": 0.5}
        return {"expected": [n], "mistakes": [sign]}

    check = Check("x", 1, 2, [], variants=[version(2), version(3)], **version(1))
    (judgement,) = runner.run(answered(master, [answers]), Marking([check]), {}).judgements
    assert (judgement.variant, judgement.credit) == (variant, credit)


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_named(master, marking, runner, kind):
    notebook = answered(master, half="half = 0.5")
    next(cell for cell in notebook.cells if "half = 0.5" in cell.source).cell_type = kind
    notebook.cells[0].source = "Mend this:\n```python\ndef double(x):\n    return x\n```"
    result = runner.run(notebook, marking, {})
    assert ["text cell" in j.message for j in result.judgements] == [True, False, False]
    assert result.remarks == ["the answer to half is in a text cell, so it did not run"]


@pytest.mark.parametrize("sandboxed", [True, False])
def test_files_lie_beside_the_notebook_and_shadow_no_library(master, marking, runner, sandboxed):
    libraries = ("json", "math", "numpy", "statistics", "lecture_lib/__init__", "sitecustomize")
    files = {f"{name}.py": b"raise SystemExit" for name in libraries}
    files |= {"../../far.txt": b"", "../data": b"the student's", "mine.py": WITH_HELPER.encode()}
    files |= {"../data/x.csv": b"0.5", "letter.txt": b"b"}
    answers = {
        "half": "import statistics\nhalf = float(open('../data/x.csv').read())",
        "double": "from mine import double",
        "letter": "letter = open('letter.txt').read()",
        "before": ["import os\nif open('letter.txt', 'w').write('a'): os._exit(0)"],
    }
    own = runner if sandboxed else Runner(runner.limits)
    result = own.run(answered(master, **answers), marking, files)
    assert states(result) == ["passed"] * 3
    assert result.remarks == ["ran without ../../far.txt: it lies too far from the notebook"]


def test_a_file_that_finds_no_room_is_left_out_whole(master, marking):
    need_sandbox()
    runner = Runner(limits := Limits(disk_mb=1), sandbox_command(limits, []))
    files = {"big.bin": bytes(900_000), "teachers.bin": bytes(900_000)}
    half = "import os\nhalf = 0.5 * (os.listdir() == ['teachers.bin'])"
    result = runner.run(answered(master, half=half), marking, files)
    assert states(result)[0] == "passed"
    assert result.remarks == ["ran without big.bin: No space left on device"]


def test_a_students_module_that_spoils_the_start_does_not_stop_the_class(master, marking, runner):
    needy = replace(marking, imports="import an_optional_one")
    with pytest.raises(RunnerError, match="No module named"):
        runner.run(answered(master), needy, {})
    with pytest.raises(CourseError, match="ZeroDivisionError") as raised:
        runner.run(answered(master), needy, {"an_optional_one.py": b"1 / 0"})
    assert not isinstance(raised.value, RunnerError)


def test_sharing_one_core_costs_no_points(run):
    """Together they need twice the limit, and each of them half."""
    half = f"import os\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    half += f"{WORK.format(0.5)}\nhalf = 0.5"
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: run(half=half, seconds=1), range(4)))
    assert all(states(result) == ["passed"] * 3 and result.lasting for result in results)


@pytest.mark.parametrize(
    "start",
    [
        "thread = threading.Thread(target=exec, args=[work, {}]); thread.start(); thread.join()",
        "subprocess.run([sys.executable, '-c', work])",
    ],
)
def test_the_work_of_threads_and_children_that_have_ended_counts(run, start):
    half = f"import subprocess, sys, threading\nwork = {WORK.format(0.1)!r}\n"
    result = run(half=f"{half}for _ in range(200): {start}\nhalf = 0.5", seconds=0.5)
    assert result.judgements[0].message.endswith("its cell timed out after 0.5 seconds.")


def test_endless_sleep_is_wrong_but_is_not_remembered(run):
    result = run(double="import time\ndef double(x): time.sleep(1e9)", seconds=0.5)
    assert states(result) == ["passed", "wrong", "passed"] and not result.lasting
    assert "0.5 seconds of waiting" in result.remarks[0]


def test_what_the_backstop_stops_is_not_called_wrong(run, monkeypatch):
    backstop = property(lambda limits: 1 if limits.seconds == 20 else 600)  # not for the start
    monkeypatch.setattr(Limits, "clock_seconds", backstop)
    monkeypatch.setattr("lecture_tools.workplace.CLOCKS", 1000)
    result = run(double="def double(x):\n    while True: pass", seconds=20)
    assert states(result) == ["passed", "to be marked", "passed"] and not result.lasting
    assert "by the clock" in result.remarks[0]


def test_a_notebook_as_a_whole_has_a_limit_too(run, monkeypatch):
    monkeypatch.setattr(Limits, "notebook_seconds", 1)
    with pytest.raises(CourseError, match="ran for over 1 s"):
        run(before=[WORK.format(0.2)] * 50)


def test_a_reply_that_no_check_could_give_stops_only_its_own_notebook(run):
    forge = "import lecture_lib.course.observing as o\no.plain = lambda _: 10**400"
    with pytest.raises(CourseError, match="interfered with its checks"):
        run(before=[forge])


ENDLESS = []
ENDLESS += [ENDLESS, ENDLESS]


@pytest.mark.parametrize(
    "value",
    [10**400, [-(10**5000)], 1e308, -1.7e308, 5e-324, "\ud800", {"\ud800": 1}, ENDLESS],
    ids=lambda value: type(value).__name__,
)
def test_an_outlandish_answer_is_merely_wrong(marking, value):
    for check, answer in zip(marking.checks, [value, lambda x: value, value], strict=True):
        judgement = judge(check, observe({check.id: answer}, **check.trial))
        assert judgement.state == "wrong" and len(judgement.message.encode()) < 2100


def test_progress_leaves_out_what_a_teacher_marks(mine, master):
    folder = mine / "exercises"
    half, double, letter = read_checks(file := folder / "checks" / f"{NAME}.json")
    file.write_text(checks_as_json([half, double, replace(letter, by_hand=True)]))
    file.with_stem("00_essay").write_text(checks_as_json([replace(half, by_hand=True)]))
    save(answered(master, **RIGHT | {"letter": ""}), folder / f"{NAME}.ipynb")
    progress = my_progress(mine)
    assert [(row.exercise, row.score, row.status) for row in progress.rows] == [
        (NAME, "3 / 3", "done")
    ]
    assert progress.next_step == "You have finished every exercise."


def test_progress_shows_no_points_for_credit(mine, master):
    file = mine / "exercises" / "checks" / f"{NAME}.json"
    stored = json.loads(file.read_text())
    forms = [{"kind": "a number"}, {"kind": "a number"}, {"letters": ["a", "b"]}]
    for task, form in zip(stored["tasks"], forms, strict=True):
        task |= {"for_credit": True, "expected": [], "form": form}
    file.write_text(json.dumps(stored))
    save(answered(master, half="half = 9"), mine / "exercises" / f"{NAME}.ipynb")
    (row,) = my_progress(mine).rows
    assert (row.score, row.status) == ("", "for credit: 1 of 3 tasks answered")
    assert "Task 2" in row.next_step
