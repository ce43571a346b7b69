"""A results folder with made-up records, for tests that need a term and no grading."""

from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.folder import ResultsFolder
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import Answer, Record, digest_of
from lecture_tools.teaching.submissions.uploads import Student

QUESTIONS = [Question("a", 1, 1.5), Question("b", 2, 2.5)]


def hand_in(root, sender, exercise="01_sums", questions=QUESTIONS, answers=None, **fields):
    """Store a record. An answer may be just its state; by default, 1.5 of 4 points are earned."""
    records = ResultsFolder(root).records
    if answers is None:
        answers = {} if fields.get("cause") else {"a": "passed", "b": "wrong"}
    answers = {
        task: Answer(Judgement(answer, "")) if isinstance(answer, str) else answer
        for task, answer in answers.items()
    }
    sender = Student(sender) if isinstance(sender, str) else sender
    usual = {"batch": 1, "source": "in.zip", "file": "x.ipynb" * bool(answers), "edition": "e"}
    usual["digest"] = digest_of(answers, fields)
    record = Record(exercise, sender, answers=answers, **usual | fields)
    records.batch_number("made up")
    records.store_outline(Outline(exercise, record.edition, questions=questions))
    records.remember("editions", records.recall("editions", {}) | {exercise: record.edition})
    records.store(record)
    return record


def term_of(root, decisions=None):
    """The term, with this text as its decisions.csv."""
    if decisions is not None:
        (root / "decisions.csv").write_text(decisions, encoding="utf-8")
    return ResultsFolder(root).term()
