"""For authors of reviews: questions in several versions, each of which points back to a lesson."""

from collections.abc import Sequence
from typing import Any

from lecture_lib.course.tasks import ChoiceTask, Task, with_variants


def pointing_to(lesson: int, section: str) -> dict[str, Any]:
    """A task's `hints` and `afterwards`."""
    place = f'lesson {lesson:02}, under "{section}"' + "." * (not section.endswith("?"))
    return {"hints": [f"Look again at {place}"], "afterwards": f"This comes from {place}"}


def choice(story: str, options: Sequence[str], versions: Sequence[dict[str, Any]]) -> Task:
    """Each version fills the gaps in the story, and so changes which of four options is right."""
    listed = "\n".join(f"- **({x})** {text}" for x, text in zip("abcd", options, strict=True))

    def make(
        gaps: dict[str, Any], answer: str, worked: str, why: dict[str, str], source: tuple[int, str]
    ) -> ChoiceTask:
        return ChoiceTask(
            points=1,
            question=f"{story.format(**gaps).strip()}\n\n{listed}",
            answer=answer,
            worked=f"{worked} The answer is ({answer}).",
            options=why,
            **pointing_to(*source),
        )

    return with_variants(make, versions[0], lambda rng: versions[int(rng.integers(len(versions)))])
