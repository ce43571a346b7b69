"""The search for copying, and its page. benchmarks/copying.py measures how often it errs."""

import random
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import v4

from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.folder import ResultsFolder
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.results.roster import Listed, Roster
from lecture_tools.teaching.similarity import findings_in
from lecture_tools.teaching.similarity.answers import alike_answers, without_markers
from lecture_tools.teaching.similarity.findings import Work
from lecture_tools.teaching.similarity.traits import traits_of_code
from lecture_tools.teaching.submissions.exported import own_text_on_page
from lecture_tools.teaching.submissions.reading import from_page
from tests.support import copying
from tests.support.copying import ESSAY, copy_of, honest_answers, outline_of, passed, work_of
from tests.support.term import hand_in, term_of

EXERCISE = "11_precision_and_recall"
HONEST = honest_answers(EXERCISE)
LONG = HONEST[1]
NUMBERS = [Question(task, number, 1) for number, task in enumerate("abcd", start=1)]


def names(findings):
    return [{person.name for person in finding.people} for finding in findings]


def listed(students, outline=None):
    """The students of each finding, by their place in the class."""
    works = [work_of(number, texts) for number, texts in enumerate(students)]
    return names(alike_answers(works, outline or outline_of(EXERCISE)))


def hand_in_code(root, sender, texts, **fields):
    hand_in(root, sender, EXERCISE, outline_of(EXERCISE).questions, passed(texts), **fields)


def hand_in_numbers(root, sender, draws, signed=None, **answers):
    """With the question of this number for each task."""
    usual = Answer(Judgement("passed", ""))
    own = {
        q.id: replace(answers.get(q.id, usual), question=f"Question {draw}")
        for q, draw in zip(NUMBERS, draws, strict=False)
    }
    signed = f"id-{sender}" if signed is None else signed
    hand_in(root, sender, questions=NUMBERS, answers=own, signed=signed)


def written(root):
    folder = ResultsFolder(root)
    folder.write(folder.term())
    return BeautifulSoup((root / "copying.html").read_bytes(), "html.parser")


@pytest.mark.parametrize("exercise", copying.TUNED_ON)
@pytest.mark.parametrize("size", [0, 1, 2, 5, 12])
def test_honest_answers_are_not_listed(exercise, size):
    assert listed(honest_answers(exercise)[:size], outline_of(exercise)) == []


def test_a_large_class_that_goes_the_usual_way_is_not_listed_but_a_ring_in_it_is():
    students = copying.simulated_answers(EXERCISE, 300, random.Random(0))
    assert listed(students) == []
    students[7] = students[150] = students[299] = LONG
    assert listed(students) == [{7, 150, 299}]


@pytest.mark.parametrize("disguise", copying.DISGUISES)
def test_a_disguised_copy_is_listed(disguise):
    assert listed([*HONEST, copy_of(LONG, disguise, random.Random(0))]) == [{1, len(HONEST)}]


@pytest.mark.parametrize(("ring", "others"), [(5, 0), (5, 3), (5, 12), (40, 12)])
def test_a_ring_is_one_finding_however_much_of_the_class_it_is(ring, others):
    rng = random.Random(0)
    copies = [copy_of(LONG, "renamed", rng) for _ in range(ring)]
    assert listed(copies + HONEST[2 : 2 + others]) == [set(range(ring))]


def test_a_ring_that_shares_one_long_task_is_listed():
    shared = {"threshold_report": HONEST[3]["threshold_report"]}
    assert listed([own | shared for own in HONEST[:5]] + HONEST[5:]) == [set(range(5))]


def test_a_short_task_may_be_answered_alike():
    shared = {"precision_at": HONEST[2]["precision_at"], "spam_f2": "spam_f2 = 100 / 185"}
    assert listed([own | shared for own in HONEST[:2]] + HONEST[3:]) == []


def test_names_layout_and_comments_leave_the_shape_as_it_is():
    one = "def f(a, b):\n    total = sum([a, b])  # both\n    return total.real / len('x')"
    other = 'def g(x,y):\n\t"""Mine."""\n\ts=sum(\n[x,y,],\n)\n\treturn (s.real/len("y"))'
    assert traits_of_code(one).shape == traits_of_code(other).shape
    assert traits_of_code(one).shape != traits_of_code(one.replace("/", "*")).shape


def test_what_the_course_gives_is_anyones():
    outline = outline_of(EXERCISE)
    assert listed([LONG, LONG], outline) == [{0, 1}]
    assert listed([LONG, LONG], replace(outline, given=list(LONG.values()))) == []
    questions = [replace(q, text=f"```python\n{LONG.get(q.id)}\n```") for q in outline.questions]
    assert listed([LONG, LONG], replace(outline, questions=questions)) == []


def test_an_unusual_comment_is_enough():
    comment = "\n# no idea why this works but my flatmate swears that the cat sat on the keyboard"
    students = [own | {"precision_at": own["precision_at"] + comment} for own in HONEST[:2]]
    assert listed(students + HONEST[2:]) == [{0, 1}]


@pytest.mark.parametrize(("mistake", "expected"), [("", [{0, 1}]), ("gives recall", [])])
def test_the_same_wrong_results_count_unless_the_mistake_is_a_known_one(mistake, expected):
    wrong = {q.id: Answer(Judgement("wrong", "you answered 0.4172.", mistake)) for q in NUMBERS}
    works = [Work(wrong, people=work_of(number, {}).people) for number in range(2)]
    assert names(alike_answers(works, Outline("x", questions=NUMBERS))) == expected


def test_an_essay_with_a_few_words_changed_is_listed():
    essays, outline = copying.honest_essays(), Outline("x", questions=[ESSAY])
    assert listed(essays, outline) == []
    text = essays[2]["verdict"].replace("desk", "table").replace("innocent", "honest").upper()
    assert listed([*essays, {"verdict": text}], outline) == [{2, len(essays)}]


def test_the_lessons_text_in_a_report_is_not_listed():
    *essays, lesson = [essay["verdict"] for essay in copying.honest_essays()]
    reports = [{"verdict": f"{lesson}\n\n{own}"} for own in essays[2:5]]
    assert listed(reports, Outline("x", questions=[ESSAY])) == [{0, 1, 2}]
    assert listed(reports, Outline("x", questions=[ESSAY], given=[lesson])) == []


def test_pasted_solutions(tmp_path):
    solution = {q.id: q.solution for q in outline_of(EXERCISE).questions}
    for number, own in enumerate(HONEST):
        hand_in_code(tmp_path, f"s{number}", own)
    hand_in_code(tmp_path, "file", HONEST[4], is_solution=True)
    hand_in_code(tmp_path, "markers", {"precision_at": solution["precision_at"]})
    hand_in_code(tmp_path, "tidy", {task: without_markers(t) for task, t in solution.items()})
    (finding,) = findings_in(term_of(tmp_path))
    reasons = {m.work.people[0].name: m.reason for m in finding.matches if not m.other.people}
    assert reasons.keys() == {"file", "markers", "tidy"}
    assert "itself" in reasons["file"] and "markers" in reasons["markers"]


def test_one_pasted_task_is_listed_even_if_most_of_the_class_pasted_it():
    pasted = {"threshold_report": without_markers(outline_of(EXERCISE).questions[4].solution)}
    students = copying.simulated_answers(EXERCISE, 100, random.Random(0))
    assert listed([own | pasted for own in students[:70]] + students[70:]) == [set(range(70))]


def test_a_groups_members_are_not_compared(tmp_path):
    rows = [Listed("1", "ann", group="Owls"), Listed("2", "bob", group="Owls"), Listed("3", "cy")]
    ResultsFolder(tmp_path).records.store_roster(Roster("Moodle", rows, EXERCISE))
    hand_in_code(tmp_path, "ann", LONG, signed="ann")
    hand_in_code(tmp_path, "bob", LONG, signed="ann")
    assert findings_in(term_of(tmp_path)) == []
    hand_in_code(tmp_path, "cy", LONG)
    assert names(findings_in(term_of(tmp_path))) == [{"ann", "bob", "cy"}]


def test_only_the_submission_that_counts_is_compared(tmp_path):
    hand_in_code(tmp_path, "ann", LONG)
    hand_in_code(tmp_path, "ann", LONG | {"spam_f2": "spam_f2 = 0.54"}, batch=2)
    assert findings_in(term_of(tmp_path)) == []


def test_signatures(tmp_path):
    rows = [Listed(str(n), name, [f"u{name}"]) for n, name in enumerate("abcdefg")]
    ResultsFolder(tmp_path).records.store_roster(Roster("", rows))
    signatures = {"a": "ua", "b": "ua", "c": "ud", "d": "typo", "e": "ue", "f": "ug"}
    for draw, (name, signed) in enumerate(signatures.items()):
        hand_in_numbers(tmp_path, name, [draw], signed)
    findings = findings_in(term_of(tmp_path))
    assert names(findings) == [{"a", "b"}, {"c", "d"}, {"f", "g"}]
    assert "may be one person" in findings[2].matches[0].reason


@pytest.mark.parametrize(("pool", "expected"), [(100, [{"s0", "twin"}]), (3, [])])
def test_the_same_questions_are_listed_only_if_chance_cannot_explain_them(tmp_path, pool, expected):
    rng = random.Random(0)
    draws = [[rng.randrange(pool) for _ in NUMBERS] for _ in range(40)]
    for number, own in enumerate(draws):
        hand_in_numbers(tmp_path, f"s{number}", own)
    hand_in_numbers(tmp_path, "twin", draws[0])
    assert names(findings_in(term_of(tmp_path))) == expected


def test_variants_for_practice_are_not_own_numbers(tmp_path):
    for number in range(40):
        hand_in_numbers(tmp_path, f"s{number}", [number // 2] * 4, signed="")
    assert findings_in(term_of(tmp_path)) == []


@pytest.mark.parametrize(
    ("text", "mistake", "expected"),
    [
        ("a = 5 * 35 / (5 * 35 + 4 * 15 + 20)", "", [{"ann", "bob"}]),
        ("a = 5 * 35 / (5 * 35 + 4 * 15 + 20)", "swaps FP and FN", []),
        ("a = 0.714285", "", []),
    ],
)
def test_a_wrong_answer_that_is_right_for_a_classmate(tmp_path, text, mistake, expected):
    hand_in_numbers(tmp_path, "ann", [1], a=Answer(Judgement("passed", ""), text))
    hand_in_numbers(tmp_path, "bob", [2], a=Answer(Judgement("wrong", "", mistake), text))
    assert names(findings_in(term_of(tmp_path))) == expected


def test_the_page_has_the_strongest_first_and_no_other_file_has_a_sign(tmp_path):
    for name, texts in {"ann": LONG, "bob": copy_of(LONG, "renamed", random.Random(0))}.items():
        hand_in_code(tmp_path, name, texts)
    hand_in_code(tmp_path, "cy", HONEST[4], is_solution=True)
    page = written(tmp_path)
    first, second = page.select("section")
    assert [link.text for link in first.select("a")] == ["cy"]
    assert all((tmp_path / link["href"]).is_file() for link in page.select("a"))
    sides = [side.text.strip() for side in second.select(".pair")[0].select("pre")]
    assert LONG["precision_at"] in sides and len(sides) == 2
    assert "        return np.nan" in [line.text for line in second.select("mark")]
    for file in [tmp_path / "grades.csv", *tmp_path.glob("feedback/*")]:
        text = file.read_text("utf-8").casefold()
        assert not any(sign in text for sign in ("copying", "the same code", "solution"))


def test_a_term_without_signs_says_so(tmp_path):
    hand_in(tmp_path, "ann")
    hand_in(tmp_path, "bob", cause="It is a PDF.")
    assert "Nothing to list" in written(tmp_path).text


@pytest.mark.parametrize(
    "odd",
    [
        "</pre><script>alert(1)</script><img src=x>",
        "%pip install x\n!ls\ndef f(:\n\t'''never closed",
        "\x00\ud800\u202e ² ½ 1e999 \r\x0c",
        *(piece * 19_000 for piece in "([#\"'9\n\\"),
    ],
    ids=lambda odd: ascii(odd[:8]),
)
def test_any_text_is_shown_as_text(tmp_path, odd):
    for name in ("<b>ann", "bob"):
        hand_in_numbers(
            tmp_path, name, [odd[:50]], "<i>", a=Answer(Judgement("wrong", odd), f"{odd} end")
        )
    page = written(tmp_path)
    assert [side.text.split()[-1] for side in page.select(".pair > div > pre")] == ["end", "end"]
    assert not page.select("script, img[src], b, i")


def test_an_exported_report_is_compared_by_its_own_text_cells():
    lesson = ["# A study\n\nSee [lesson 10](10_tuning.ipynb), *then* $x_1$.", "print('a & b')"]
    cells = [v4.new_markdown_cell(lesson[0]), v4.new_markdown_cell("## Mine\nCosts are 2 < 3.")]
    notebook = v4.new_notebook(cells=[*cells, v4.new_code_cell(lesson[1])])
    page = HTMLExporter().from_notebook_node(notebook)[0]
    assert own_text_on_page(from_page(page.encode()), lesson) == ["Mine\nCosts are 2 < 3."]
    assert own_text_on_page(notebook, lesson) == []
