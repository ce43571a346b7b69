"""The teacher's sub-commands of `lecture`."""

import sys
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


def _solutions(given: Path | None) -> Path:
    from lecture_tools.teaching.solutions_folder import find_solutions

    folder = find_solutions(given)
    say(f"Using the solutions in {shown(folder)}.")
    return folder


def _masters(solutions: Path | None, lessons: list[str] | None = None) -> dict[str, "Master"]:
    from lecture_tools.teaching.solutions_folder import load_masters

    return load_masters(_solutions(solutions), lessons or [])


@app.command()
def release(
    folder: Path,
    lessons: Lessons = None,
    solutions: Solutions = None,
    credit: Annotated[
        Path | None,
        typer.Option(
            metavar="RESULTS",
            help="Give each student their own numbers. The key goes into this folder for marks.",
        ),
    ] = None,
    worked: Annotated[
        bool, typer.Option("--worked", help="After the deadline: write the worked solutions.")
    ] = False,
) -> None:
    """For teachers: write what students get, without solutions or hidden tests."""
    from lecture_tools.teaching.releasing import release

    with plain_errors():
        if worked and credit:
            raise CourseError("Give --credit before the deadline, and --worked after it.")
        if worked:
            lines = release.release_worked(_solutions(solutions), lessons or [], folder)
        else:
            lines = release.release(_solutions(solutions), lessons or [], folder, credit)
    for line in lines:
        say(line)
    say(f"Give your students {folder}." + " The solutions are in its worked/ folder." * worked)


@app.command()
def nbgrader(folder: Path, lessons: Lessons = None, solutions: Solutions = None) -> None:
    """For teachers: write the exercises into an nbgrader course's source/ folder."""
    from lecture_tools.teaching.releasing.nbgrader_source import export_to_nbgrader

    with plain_errors():
        for line in export_to_nbgrader(_masters(solutions, lessons).values(), folder):
            say(line)
    say(f"Wrote {folder / 'source'}. It holds the solutions, so it is not for students.")


@app.command()
def gradescope(zip_file: Path, lessons: Lessons = None, solutions: Solutions = None) -> None:
    """For teachers: write the autograder zip for one Gradescope assignment."""
    from lecture_tools.teaching.grading.gradescope import write_autograder

    with plain_errors():
        write_autograder(_masters(solutions, lessons).values(), zip_file)
    say(f"Upload {zip_file} as the assignment's autograder.")


@app.command()
def grade(
    out: Annotated[Path, typer.Option(help="The term's folder for marks and feedback.")],
    submissions: Annotated[
        Path | None,
        typer.Argument(
            help="A folder, or a Canvas or Moodle zip. Without it: apply decisions.csv."
        ),
    ] = None,
    solutions: Solutions = None,
    lesson: Annotated[
        list[str] | None, typer.Option(help="Grade only this one; may be repeated.")
    ] = None,
    days_late: Annotated[
        float | None, typer.Option(min=0, help="For the files that no earlier download had.")
    ] = None,
    roster: Annotated[Path | None, typer.Option(help="A CSV list of the class.")] = None,
    gradebook: Annotated[Path | None, typer.Option(help="A Canvas or Moodle CSV export.")] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill.")] = None,
    heading: Annotated[
        list[str] | None,
        typer.Option(help='For a gradebook in another language, as in "Grade=Bewertung".'),
    ] = None,
    replace_marks: Annotated[
        bool, typer.Option("--replace-marks", help="Overwrite marks that someone else entered.")
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one a core.")] = None,
    seconds: Annotated[
        float, typer.Option(min=1, help="Of processor time, for each cell or check.")
    ] = Limits.seconds,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run students' code with all your own rights.")
    ] = False,
) -> None:
    """For teachers: marks and feedback for a whole class. Each run adds to the earlier ones."""
    # Optional for jsonschema, and no notebook needs it, yet it is almost half of the start-up.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from lecture_tools.teaching.grading.command import GradeCommand

    with plain_errors():
        GradeCommand(
            *(out, submissions, solutions, lesson or [], days_late, roster),
            *(gradebook, column, heading or [], replace_marks),
            *(workers, Limits(seconds=seconds), not no_sandbox),
        ).run()
