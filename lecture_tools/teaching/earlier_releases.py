"""Tasks that were added to an exercise after a student's copy of it was made."""

from collections.abc import Collection, Sequence

from nbformat import NotebookNode

from lecture_tools.notebooks import edition, mentions, parse_notebook
from lecture_tools.teaching.recognising import HandedIn


def set_aside_newer_tasks(
    exercise: str, task_ids: Sequence[str], handed_in: Collection[HandedIn]
) -> list[str]:
    """The tasks that the class's release lacked. If only some students lack one, remark on it."""
    held: set[str] = set()
    lacking = []
    for files in handed_in:
        if upload := files.counted.get(exercise):
            notebook = parse_notebook(upload.read(), upload.name)
            own = [task for task in task_ids if mentions(notebook, task)]
            held.update(own)
            lacking.append((files.remarks[exercise], _never_had(notebook, own, task_ids)))
    for remarks, tasks in lacking:
        if others_have := [task for task in tasks if task in held]:
            remarks.append(f"is from an earlier release, without {', '.join(others_have)}")
    newer = {task for _, tasks in lacking for task in tasks} - held
    return [task for task in task_ids if task in newer]


def _never_had(notebook: NotebookNode, own: list[str], task_ids: Sequence[str]) -> list[str]:
    """New tasks come last. The stamp, after the first release, tells them from deleted ones."""
    if not own or not edition(notebook):
        return []
    listed = notebook.metadata.lecture.get("tasks")
    later = task_ids[task_ids.index(own[-1]) + 1 :]
    return [task for task in later if not (isinstance(listed, list) and task in listed)]
