"""The `lecture` command. Each sub-command imports its own machinery, so that all start quickly."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from lecture_lib.wording import counted
from lecture_tools.finding import course_in_use, is_source, learners_copy, nearest, shown
from lecture_tools.teaching import commands as teaching
from lecture_tools.terminal import plain_errors, say

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(teaching.app)

CourseFolder = Annotated[
    Path | None,
    typer.Argument(metavar="[DIR]", help="Your copy. Default: the one you are in, or my-course."),
]
PASSES_OPTIONS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}


@app.callback()
def main() -> None:
    """Can You Trust This Model? Follow the course, write for it, or teach with it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no ✗


def _complete(course: Path) -> bool:
    """Complete and update the copy, say what was done, and tell whether it now has everything."""
    from lecture_tools.copying import copy_course
    from lecture_tools.material import material_root
    from lecture_tools.trusting import sign_lessons
    from lecture_tools.updating import update_course

    copied = copy_course(course, material_root())
    updated = update_course(course, material_root())
    sign_lessons(course, material_root())
    lines = [*copied.restored, *copied.lacking]
    if copied.added:
        lines.append(f"Added {counted(len(copied.added), 'file')} to {shown(course)}.")
    if updated.refreshed:
        lines.append(f"Updated {counted(len(updated.refreshed), 'file')} that you had not changed.")
    for name, tasks in updated.extended.items():
        lines.append(f"Added {counted(tasks, 'task')} at the end of {name.as_posix()}.")
    if updated.behind:
        names = ", ".join(name.as_posix() for name in updated.behind)
        lines.append(f"Kept with your changes: {names}. Rename a file to get its newer version.")
    say("\n".join(lines) or f"{shown(course)} is complete.")
    return not copied.lacking


@app.command()
def copy(folder: CourseFolder = None) -> None:
    """Make your own copy of the course, or complete and update it. Your work is never lost."""
    with plain_errors():
        if not _complete(learners_copy(folder)):
            raise typer.Exit(1)


@app.command(context_settings=PASSES_OPTIONS_ON)
def lab(context: typer.Context) -> None:
    """Open your copy in JupyterLab: lecture lab [DIR] [JupyterLab's options]."""
    from lecture_tools.lab import start_lab

    options = list(context.args)
    folder = Path(options.pop(0)) if options and not options[0].startswith("-") else None
    with plain_errors():
        _complete(course := learners_copy(folder))
    start_lab(course, options)


@app.command(context_settings=PASSES_OPTIONS_ON)
def mark(
    context: typer.Context,
    results: Annotated[Path, typer.Argument(help="The --out folder of `lecture grade`.")],
) -> None:
    """For teachers: mark by hand in JupyterLab: lecture mark RESULTS [JupyterLab's options]."""
    from lecture_tools.teaching.marking.command import mark_in_lab

    with plain_errors():
        mark_in_lab(results, context.args)


@app.command()
def progress(folder: CourseFolder = None) -> None:
    """Run your saved exercises: points by lesson, and what to do next."""
    from joblib import cpu_count

    from lecture_tools.progress import my_progress

    with plain_errors():
        found = my_progress(course := course_in_use(folder), jobs=cpu_count())
    say(f"Your points in {shown(course)}:")
    table = Table("exercise", "points", "status")
    for row in [*found.rows, found.total]:
        table.add_row(row.exercise, row.score, row.status, end_section=row is found.rows[-1])
    Console(markup=False).print(table)
    say(found.next_step)


@app.command()
def build(
    names: Annotated[list[str] | None, typer.Argument(help="Lessons, such as 11.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail on drift.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Store the pictures afresh.")] = False,
    rerun: Annotated[bool, typer.Option(help="Run unchanged notebooks too.")] = True,
) -> None:
    """For authors: run the .py sources, and derive the exercises."""
    from lecture_tools.build import Build

    changes = 0
    with plain_errors():
        root = nearest(is_source, Path()) or Path.cwd()
        job = Build(root, check=check, force=force and not check, rerun=rerun)
        for line in job.run(names or []):
            say(line)
            changes += 1
    if not changes:
        say("Everything is up to date.")
    elif check:
        raise typer.Exit(1)
