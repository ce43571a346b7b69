"""Releases for credit, in which each student has numbers of their own."""

from lecture_tools.teaching.credit.handouts import handout
from lecture_tools.teaching.credit.papers import paper_for

__all__ = ["handout", "paper_for"]
