"""Releases for credit, in which each student has numbers of their own."""

from pathlib import Path

from nbformat import NotebookNode

from lecture_tools.teaching.scheme import Paper, Scheme


def paper_for(notebook: NotebookNode, scheme: Scheme, results: Path) -> Paper:
    """What this notebook's student was asked. `results` is the folder that holds the keys."""
    return Paper(scheme)
