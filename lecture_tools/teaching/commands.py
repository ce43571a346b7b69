"""The teacher's sub-commands of `lecture`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lecture_lib.course.errors import CourseError
from lecture_tools.finding import shown
from lecture_tools.process import Limits
from lecture_tools.terminal import plain_errors, say

if TYPE_CHECKING:
    from lecture_tools.master import Master

app = typer.Typer()

Lessons = Annotated[list[str] | None, typer.Argument(help="Lessons, such as 11. Default: all.")]
Solutions = Annotated[
    Path | None,
    typer.Option(help="Your copy of solutions/. Default: the nearest, or else the course's own."),
]


def _masters(solutions: Path | None, lessons: list[str] | None = None) -> dict[str, "Master"]:
    from lecture_tools.teaching.solutions_folder import find_solutions, load_masters

    folder = find_solutions(solutions)
    say(f"Using the solutions in {shown(folder)}.")
    return load_masters(folder, lessons or [])


@app.command()
def release(folder: Path, lessons: Lessons = None, solutions: Solutions = None) -> None:
    """For teachers: write what students get, without solutions or hidden tests."""
    from lecture_tools.teaching import release

    with plain_errors():
        release.release(_masters(solutions, lessons).values(), folder)
    say(f"Give your students {folder}.")


@app.command()
def nbgrader(folder: Path, lessons: Lessons = None, solutions: Solutions = None) -> None:
    """For teachers: write the exercises into an nbgrader course's source/ folder."""
    from lecture_tools.teaching.release import export_to_nbgrader

    with plain_errors():
        export_to_nbgrader(_masters(solutions, lessons).values(), folder)
    say(f"Wrote {folder / 'source'}. It holds the solutions, so it is not for students.")


@app.command()
def gradescope(zip_file: Path, lessons: Lessons = None, solutions: Solutions = None) -> None:
    """For teachers: write the autograder zip for one Gradescope assignment."""
    from lecture_tools.teaching.gradescope import write_autograder

    with plain_errors():
        write_autograder(_masters(solutions, lessons).values(), zip_file)
    say(f"Upload {zip_file} as the assignment's autograder.")


@app.command()
def grade(
    submissions: Annotated[Path, typer.Argument(help="A folder, or a Canvas or Moodle zip.")],
    out: Annotated[Path, typer.Option(help="The folder for marks and feedback.")],
    solutions: Solutions = None,
    lesson: Annotated[
        list[str] | None, typer.Option(help="Grade only this one; may be repeated.")
    ] = None,
    gradebook: Annotated[Path | None, typer.Option(help="A Canvas or Moodle CSV export.")] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill.")] = None,
    replace_marks: Annotated[
        bool, typer.Option("--replace-marks", help="Overwrite marks that the gradebook has.")
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one a core.")] = None,
    seconds: Annotated[float, typer.Option(min=1, help="For each cell or check.")] = Limits.seconds,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run students' code with all your own rights.")
    ] = False,
) -> None:
    """For teachers: marks and feedback for a whole class."""
    from joblib import cpu_count

    from lecture_tools.material import chosen
    from lecture_tools.teaching.earlier_releases import set_aside_newer_tasks
    from lecture_tools.teaching.gradebook.filling import Gradebook
    from lecture_tools.teaching.grading import Grader
    from lecture_tools.teaching.recognising import sort_out
    from lecture_tools.teaching.results_folder import ResultsFolder
    from lecture_tools.teaching.sandbox import sandbox_command
    from lecture_tools.teaching.solutions_folder import find_solutions
    from lecture_tools.teaching.uploads import open_uploads

    results, limits = ResultsFolder(out), Limits(seconds=seconds)
    with plain_errors():
        if out.resolve().is_relative_to(submissions.resolve()):
            raise CourseError("--out must lie outside the submissions, which are never changed.")
        private = [submissions, out, find_solutions(solutions), *filter(None, [gradebook])]
        wrapper = [] if no_sandbox else sandbox_command(limits, private)
        masters = _masters(solutions)
        task_ids = {name: master.task_ids for name, master in masters.items()}
        with open_uploads(submissions, masters) as uploads:
            handed_in = {student: sort_out(files, task_ids) for student, files in uploads.items()}
            seen = {exercise for files in handed_in.values() for exercise in files.exercises()}
            exercises = chosen(lesson, list(masters)) if lesson else sorted(seen)
            book = None
            if gradebook:  # read first, so that a wrong file is refused before the long wait
                book = Gradebook(gradebook, exercises, column=column, add_up=bool(lesson))
            markings = {}
            for name in exercises:
                if newer := set_aside_newer_tasks(name, task_ids[name], handed_in.values()):
                    say(
                        f"{name}: not counted, as the class's release lacks it: {', '.join(newer)}."
                    )
                markings[name] = masters[name].marking(without=newer)
            grader = Grader(markings, results.memory, limits, wrapper, workers or cpu_count())
            grades = grader.grade(handed_in)
        notes = book.fill(grades, replace=replace_marks) if book else []
        notes += results.write(grades, book.sheet.to_bytes() if book else None)
    for note in [
        *(f"{g.name}, {g.exercise}: {g.status}" for g in grades if g.cause or g.remarks),
        *notes,
    ]:
        say(note)
    graded = sum(grade.points is not None for grade in grades)
    say(f"Graded {graded} of {len(grades)}. Start with {out / 'summary.html'}.")
