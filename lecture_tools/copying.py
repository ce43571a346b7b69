"""`lecture copy`: make the learner's own copy of the course, and keep it complete."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lecture_lib.course.checks import NewerFormat, read_checks
from lecture_lib.course.errors import CourseError
from lecture_tools.files import unused_name, write_files
from lecture_tools.finding import is_checkout
from lecture_tools.material import FOLDERS, RELEASE_NOTE
from lecture_tools.notebooks import notebook_bytes, read_notebook, unpaired, whole_notebook


@dataclass
class Copied:
    """The files that were added, and a line for each that was restored or could not be."""

    added: list[Path] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)


def copy_course(course: Path, root: Path) -> Copied:
    """Add what the copy lacks, and restore what is damaged. `updating` sees to what is whole."""
    # A teacher chose what is in a release, and may have changed it.
    source = course if (course / RELEASE_NOTE).exists() else root
    copied, contents = Copied(), {}
    for name in sorted(set(_due(source))):
        file = course / name
        if _is_whole(file):
            continue
        if save := _last_whole_save(file):
            content, origin = save.read_bytes(), "JupyterLab's last whole save"
        elif _is_whole(source / name):
            content, origin = _fresh(source / name), "the course"
            # The checks of an older course may not know all of a new exercise's tasks.
            if (source / (checks := name.parent / "checks" / f"{name.stem}.json")).exists():
                contents[course / checks] = _fresh(source / checks)
        else:
            remedy = how_to_restore(source, name)
            copied.lacking.append(f"{source / name} is missing or damaged. {remedy}")
            continue
        if file.exists():
            line = f"{name.as_posix()} was cut off or damaged, and is restored from {origin}."
            if not content.startswith(remains := file.read_bytes()):
                contents[backup := unused_name(file)] = remains
                line += f" What was left of it is in {backup.name}."
            copied.restored.append(line)
        else:
            copied.added.append(file)
        contents[file] = content
    write_files(contents)
    return copied


def how_to_restore(course: Path, name: Path) -> str:
    """What a learner can do about a file of the course that is missing or damaged."""
    if (course / RELEASE_NOTE).exists():
        return "Take it again from what your teacher gave you."
    if is_checkout(course):
        return f"Run `lecture build --no-rerun {name.stem}` for a new one."
    return "Run `lecture copy` to restore it."


def _due(course: Path) -> Iterator[Path]:
    """A course's notebooks and checks, and the exercise that goes with each file of checks."""
    for folder in FOLDERS:
        yield from (Path(folder, file.name) for file in course.glob(f"{folder}/[!.]*.ipynb"))
    for checks in course.glob("exercises/checks/[!.]*.json"):
        yield from (checks.relative_to(course), Path("exercises", f"{checks.stem}.ipynb"))


def _last_whole_save(file: Path) -> Path | None:
    """JupyterLab would overwrite these at the next save. A deleted file is wanted blank."""
    saves = [f".~{file.name}", f".ipynb_checkpoints/{file.stem}-checkpoint.ipynb"]
    whole = filter(whole_notebook, (file.parent / save for save in saves))
    return next(whole, None) if file.exists() else None


def _is_whole(file: Path) -> bool:
    try:
        (read_notebook if file.suffix == ".ipynb" else read_checks)(file)
    except (CourseError, FileNotFoundError) as error:
        return isinstance(error, NewerFormat)
    return True


def _fresh(original: Path) -> bytes:
    if original.suffix == ".ipynb":
        return notebook_bytes(unpaired(read_notebook(original)))
    return original.read_bytes()
