"""Which row is a student's, and which column an exercise's."""

from collections.abc import Sequence

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.cells import as_heading
from lecture_tools.teaching.gradebook.export import ASSIGNMENT_ID, Export


def match_columns(
    export: Export, exercises: Sequence[str], wanted: str | None, *, add_up: bool
) -> dict[int, Sequence[str]]:
    """The exercises that go in each column. `add_up` allows several in one."""
    columns = export.assignments()
    on_offer = ", ".join(repr(export.titles[column]) for column in columns) or "none"

    def titled(text: str) -> list[int]:
        return [c for c in columns if f" {as_heading(text)} " in f" {export.headings[c]} "]

    if wanted is not None:
        bare = {c: as_heading(ASSIGNMENT_ID.sub("", export.titles[c])) for c in columns}
        columns = [c for c in columns if bare[c] == as_heading(wanted)] or titled(wanted)
    else:
        own = {exercise: titled(exercise.lstrip("0123456789")) for exercise in exercises}
        by_column = {found[0]: [name] for name, found in own.items() if len(found) == 1}
        if len(by_column) == len(exercises):
            return dict(by_column)
    if len(columns) != 1:
        raise CourseError(f"Say with --column where the marks go. The assignments: {on_offer}.")
    if len(exercises) > 1 and not add_up:
        raise CourseError(
            f"The class handed in {', '.join(exercises)}, and there is one column for the "
            "marks. Give --lesson for each exercise that counts towards it."
        )
    return {columns[0]: exercises}
