"""The steps of `lecture grade`, and what it tells the teacher."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from joblib import cpu_count

from lecture_lib.course.errors import CourseError
from lecture_tools.finding import shown
from lecture_tools.material import chosen
from lecture_tools.process import Limits
from lecture_tools.runner import Runner
from lecture_tools.teaching.gradebook.class_list import read_class_list
from lecture_tools.teaching.grading.grader import Grader
from lecture_tools.teaching.grading.sandbox import sandbox_command
from lecture_tools.teaching.grading.scheme import scheme_of
from lecture_tools.teaching.results.decisions import read_decisions
from lecture_tools.teaching.results.folder import ResultsFolder, holds_marks
from lecture_tools.teaching.solutions_folder import (
    catalogue_of,
    find_solutions,
    load_masters,
    own_solutions,
)
from lecture_tools.teaching.submissions.recognising import sort_out
from lecture_tools.teaching.submissions.uploads import Student, open_uploads
from lecture_tools.terminal import say, say_line


@dataclass(frozen=True)
class GradeCommand:
    """The command's options."""

    out: Path
    submissions: Path | None
    solutions: Path | None
    lessons: Sequence[str]
    days_late: float | None
    roster: Path | None
    gradebook: Path | None
    column: str | None
    headings: Sequence[str]
    replace_marks: bool
    workers: int | None
    limits: Limits
    sandboxed: bool

    def run(self) -> None:
        results = ResultsFolder(self.out)
        self._refuse_mix_ups(results)
        exercises = self._grade(self.submissions, results) if self.submissions else []
        with results.opened():
            if not self.submissions:
                known = sorted(results.records.exercises())
                latest = results.records.recall("latest", known)
                meant = chosen(self.lessons, known) if self.lessons else latest
                self._take_lists(results, meant, is_guess=not self.lessons and meant != known)
                self._note_statuses(results, meant, ())
            term = results.term()
            notes = [*term.notes, *results.write(term)]
        grades = [g for g in term.grades if g.record or g.state != "not handed in"]
        grades = [g for g in grades if g.exercise in exercises or not exercises]
        for g in grades:
            if g.state == "could not grade" or g.days_over or g.remarks or g.concerns:
                say_line(f"{g.person.name}, {g.exercise}: {'; '.join([g.status, *g.concerns])}")
        for note in notes:
            say_line(note)
        if waiting := sum(grade.needs_a_marker for grade in term.grades):
            say(f"{waiting} still to be marked by hand: lecture mark {self.out}")
        graded = sum(grade.points is not None for grade in grades)
        say(f"Graded {graded} of {len(grades)}. Start with {self.out / 'summary.html'}.")

    def _refuse_mix_ups(self, results: ResultsFolder) -> None:
        """Before anything is written, and before the long wait."""
        if not self.submissions and not holds_marks(self.out):
            raise CourseError(f"{self.out} holds no marks yet. Name the submissions to grade.")
        if self.submissions and self.out.resolve().is_relative_to(self.submissions.resolve()):
            raise CourseError("--out must lie outside the submissions, which are never changed.")
        if self.days_late is not None and not self.submissions:
            raise CourseError("--days-late is for a download. Or use days_late in decisions.csv.")
        if not self.gradebook and (self.column or self.headings or self.replace_marks):
            raise CourseError("--column, --heading and --replace-marks need --gradebook.")
        for own in filter(None, [self.gradebook, self.roster]):
            results.refuse_to_displace(own)
        read_decisions(self.out)

    def _grade(self, submissions: Path, results: ResultsFolder) -> list[str]:
        """Add a download to the records, and return its exercises."""
        folder = find_solutions(self.solutions, last_used=results.records.recall("solutions", ""))
        private = [submissions, self.out, folder, *filter(None, [self.gradebook, self.roster])]
        wrapper = sandbox_command(self.limits, private) if self.sandboxed else []
        say(f"Using the solutions in {shown(folder)}.")
        catalogue = catalogue_of(folder)
        with open_uploads(submissions, catalogue) as uploads, results.opened():
            handed_in = {student: sort_out(files, catalogue) for student, files in uploads.items()}
            seen = {exercise for files in handed_in.values() for exercise in files.exercises()}
            exercises = chosen(self.lessons, list(catalogue)) if self.lessons else sorted(seen)
            masters = load_masters(folder, exercises) if exercises else {}
            schemes = {name: scheme_of(master) for name, master in masters.items()}
            self._take_lists(results, exercises, list(handed_in))
            runner, workers = Runner(self.limits, wrapper), self.workers or cpu_count()
            grader = Grader(schemes, results.records, self.out, runner, workers, bool(self.lessons))
            keys = grader.grade(handed_in, submissions.resolve().name, self.days_late)
            self._note_statuses(results, exercises, keys)
            results.records.remember("latest", exercises)
            if exercises:
                results.records.remember("solutions", str(folder) * (folder != own_solutions()))
        return exercises

    def _note_statuses(
        self, results: ResultsFolder, exercises: Sequence[str], keys: Collection[str]
    ) -> None:
        if self.gradebook:
            results.term().note_statuses(exercises, keys)

    def _take_lists(
        self,
        results: ResultsFolder,
        exercises: Sequence[str],
        senders: Sequence[Student] = (),
        *,
        is_guess: bool = False,
    ) -> None:
        if self.roster:
            results.records.store_roster(read_class_list(self.roster))
        if self.gradebook:
            results.gradebook.take(
                self.gradebook,
                exercises,
                column=self.column,
                add_up=bool(self.lessons),
                replace=self.replace_marks,
                headings=self.headings,
                senders=senders,
                is_guess=is_guess,
            )
