"""How commands speak to the user."""

import errno
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from lecture_lib.course.errors import CourseError


def say(text: str, *, error: bool = False) -> None:
    """Print a line. Control characters in a student's text must not steer the terminal."""
    typer.echo("".join(c if _is_text(c) or c == "\n" else "?" for c in text), err=error)


def say_line(text: str) -> None:
    """For a line with a student's text in it, which must not pass for two."""
    say(text.replace("\n", "?"))


def one_line(name: str) -> str:
    """A name that is safe in any line or table. Unlike "?", escapes keep two names apart."""
    return "".join(c if _is_text(c) else c.encode("unicode_escape").decode() for c in name)


def _is_text(character: str) -> bool:
    """Names are also written with wide spaces, and with the joiners of Persian and Hindi."""
    is_space = unicodedata.category(character) == "Zs"
    return character.isprintable() or is_space or character in "\u200c\u200d"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show what the user can put right as a message, not as a traceback."""
    try:
        yield
    except (CourseError, OSError) as error:
        say(in_words(error), error=True)
        raise typer.Exit(1) from error


def in_words(error: Exception) -> str:
    """The cause in one line."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        what = error.filename or "a file"
        return f"The disk is too full to write {what}. Nothing is lost: make room, and try again."
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
