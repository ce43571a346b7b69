import re

import numpy as np

from tests.support import LESSONS, ROOT
from tests.support.explorers import move
from tests.support.lessons import SEEDS, assert_nearly_always, run_cells


def test_the_map_lists_each_lesson_with_its_own_minutes():
    texts = [(ROOT / "notebooks" / f"{lesson}.py").read_text("utf-8") for lesson in LESSONS]
    minutes = [re.search(r"· (\d+) minutes", text)[1] for text in texts]
    listed = re.findall(r"\((\w+)\.ipynb\) \| (\d+) \|", texts[0])
    assert listed == list(zip(LESSONS, minutes, strict=True))[1:]


def test_closing_conclusion_no_threshold_is_perfect_and_a_half_misses_about_half():
    lesson = run_cells(0, "is_cancer =")

    def holds_on(rows):
        scores, is_cancer = np.asarray(lesson.scores)[rows], np.asarray(lesson.is_cancer)[rows]
        cancers, benign = scores[is_cancer], scores[~is_cancer]
        return cancers.min() < benign.max() and 0.4 < np.mean(cancers < 0.5) < 0.6

    assert holds_on(np.arange(569))
    # The cells have no seed. Their luck is in which tumours were collected.
    assert_nearly_always(holds_on(np.random.default_rng(s).integers(569, size=569)) for s in SEEDS)


def test_the_folded_answer():
    lesson = run_cells(0, "ThresholdExplorer(")
    cancers, benign = lesson.scores[lesson.is_cancer], lesson.scores[~lesson.is_cancer]
    assert 0.18 <= cancers.min() < 0.19
    assert (len(cancers), sum(benign >= 0.18), len(benign)) == (212, 283, 357)
    assert "212 of 212 malignant tumours and raises 283" in move(lesson.shown, threshold=0.18)
    text = (ROOT / "notebooks" / f"{LESSONS[0]}.py").read_text("utf-8")
    assert "At 0.18 all 212 cancers are found, and 283 of the 357" in text
