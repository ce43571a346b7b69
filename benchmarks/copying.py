"""How often the search for copying lists honest students, how often it finds a copy, how fast."""

import random
import tracemalloc
from itertools import combinations, product
from statistics import mean

from benchmarks.measuring import median_seconds
from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.similarity.answers import alike_answers, without_markers
from lecture_tools.teaching.similarity.chance import coincidences
from tests.support import copying
from tests.support.copying import (
    DISGUISES,
    copy_of,
    honest_answers,
    outline_of,
    simulated_answers,
    work_of,
)

Students = list[dict[str, str]]
CLASSES = 40  # for each exercise and each figure


def listed(exercise: str, students: Students) -> list[set[int]]:
    """The students of each finding, by their place in the class."""
    works = [work_of(str(number), texts) for number, texts in enumerate(students)]
    findings = alike_answers(works, outline_of(exercise))
    return [{int(person.name) for person in finding.people} for finding in findings]


def written_answers(exercise: str, size: int, rng: random.Random) -> Students:
    return rng.sample(honest_answers(exercise), size)


def share_listed(exercise: str, students: Students) -> float:
    return len(set().union(*listed(exercise, students))) / len(students)


def is_found(exercise: str, case: str, disguise: str, rng: random.Random) -> bool:
    """Whether all who copied are in one finding, in a class of 12 honest writers and them."""
    students = written_answers(exercise, 12, rng)
    source = students[0]
    if case == "the solution":
        source = {q.id: q.solution for q in outline_of(exercise).questions if q.id in source}
        source = {task: without_markers(text) for task, text in source.items()}
    copies = [copy_of(source, disguise, rng) for _ in range(4 if case == "a ring of five" else 1)]
    if case == "the last task only":
        last = [*source][-1]
        copies = [students.pop() | {last: copies[0][last]}]
    wanted = set(range(len(students), len(students) + len(copies)))
    wanted |= set() if case == "the solution" else {0}
    return any(wanted <= found for found in listed(exercise, students + copies))


def accuracy(exercises: tuple[str, ...]) -> None:
    rng, trials = random.Random(0), exercises * CLASSES
    for size in (2, 3, 5, 8, 12):
        share = mean(share_listed(e, written_answers(e, size, rng)) for e in trials)
        print(f"Honest students listed, in classes of {size}: {share:.1%}")
    for case in ("a pair", "a ring of five", "the last task only", "the solution"):
        shares = {d: mean(is_found(e, case, d, rng) for e in trials) for d in DISGUISES}
        print(f"Found, {case}:", ", ".join(f"{d} {share:.0%}" for d, share in shares.items()))


def simulated() -> None:
    rng = random.Random(0)
    for size in (2, 5, 12, 30, 100, 300, 1000):
        trials = copying.SIMULATED * (1000 // max(size, 10))
        share = mean(share_listed(e, simulated_answers(e, size, rng)) for e in trials)
        print(f"Honest students listed, in classes of {size:,}: {share:.1%}")
    for size, ring, disguise in product((30, 300), (2, 5), ("as it is", "renamed")):
        found = []
        for exercise in copying.SIMULATED * min(20, 1500 // size):
            students = simulated_answers(exercise, size, rng)
            students[1:ring] = [copy_of(students[0], disguise, rng) for _ in range(1, ring)]
            found.append(any(set(range(ring)) <= each for each in listed(exercise, students)))
        print(f"Found, {ring} of {size} who share a file, {disguise}: {mean(found):.0%}")


def among_the_usual(exercise: str) -> None:
    """Each writer and a copy, in a simulated class of 300."""
    rng, writers = random.Random(0), honest_answers(exercise)
    usual = simulated_answers(exercise, 300 - 2 * len(writers), rng)
    for disguise in DISGUISES:
        found = listed(exercise, writers + [copy_of(w, disguise, rng) for w in writers] + usual)
        pairs = [{number, number + len(writers)} for number in range(len(writers))]
        share = mean(any(pair <= each for each in found) for pair in pairs)
        print(f"Found, a copy of a writer's file in a class of 300, {disguise}: {share:.0%}")


def essays() -> None:
    written, outline = copying.honest_essays(), Outline("essay", questions=[copying.ESSAY])
    classes = [*combinations(written, 2), written]
    found = [any(alike_answers([work_of("", own) for own in c], outline)) for c in classes]
    print(f"Classes of honest essays with a finding: {sum(found)} of {len(found)}")


def own_questions() -> None:
    rng, found = random.Random(0), []
    for size, pools in product((3, 10, 30, 300), ([100] * 2, [100, 100, 4, 24], [10] * 8)):
        works = [work_of("", {}) for _ in range(size)]
        for _ in range(100):
            asked = {str(t): [rng.randint(1, pool) for _ in works] for t, pool in enumerate(pools)}
            found.append(any(coincidences(works, asked, "")))
    print(f"Classes of random questions with a finding: {sum(found)} of {len(found):,}")


def speed(exercise: str, size: int) -> None:
    students = simulated_answers(exercise, size, random.Random(0))
    (seconds,) = median_seconds(lambda: listed(exercise, students), rounds=3)
    tracemalloc.start()
    listed(exercise, students)
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"{size:,} students, one exercise: {seconds:.2f} s, {megabytes:.0f} MB")


def main() -> None:
    for name, exercises in (("Tuned on", copying.TUNED_ON), ("Held out", copying.HELD_OUT)):
        print(f"\n{name}: {', '.join(exercises)}")
        accuracy(exercises)
    print(f"\nSimulated, and tuned on: {', '.join(copying.SIMULATED)}")
    simulated()
    among_the_usual(copying.TUNED_ON[1])
    print()
    essays()
    own_questions()
    for size in (300, 1000):
        speed(copying.TUNED_ON[1], size)
