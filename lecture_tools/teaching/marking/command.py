"""The steps of `lecture mark`, and what it tells the teacher."""

from collections.abc import Sequence
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_lib.wording import counted
from lecture_tools.lab import lab_server
from lecture_tools.teaching.marking.desk import Desk
from lecture_tools.teaching.marking.handlers import add_handlers
from lecture_tools.teaching.results.folder import holds_marks
from lecture_tools.terminal import say, say_line

SETTINGS = {
    "--LabApp.default_url": "/lab/workspaces/marking",  # apart from the teacher's own tabs
    "--LabApp.extra_labextensions_path": str(Path(__file__).with_name("extensions")),
}


def mark_in_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve the marking page until the teacher stops it, and then derive the reports."""
    if not holds_marks(folder):
        raise CourseError(f"{folder} holds no marks. Name the --out folder of `lecture grade`.")
    desk = Desk(folder.resolve())
    if not desk.pieces():
        say(f"Nothing in {folder} has to be marked by hand.")
        return
    server = lab_server(desk.results.root, options, SETTINGS)
    add_handlers(server, desk)
    server.start()
    for note in desk.update_reports():
        say_line(note)
    pieces = desk.pieces().values()
    if lost := sum(bool(piece.lost) for piece in pieces):
        say(f"decisions.csv has lost {counted(lost, 'mark')}, which the page will offer again.")
    left = counted(sum(piece.is_waiting for piece in pieces), "answer")
    say(f"The reports in {folder} are up to date, with {left} left to mark.")
