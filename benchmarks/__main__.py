"""python -m benchmarks [NAME...]: run the named benchmarks, or all."""

import sys
from importlib import import_module

from lecture_lib.inputs import require_option

NAMES = (
    "curves",
    "trees",
    "evaluate",
    "lessons",
    "explorers",
    "grading",
    "copying",
    "own_data",
    "verdicts",
    "memory",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        require_option(name, "A benchmark's name", NAMES)
        print(f"\n## {name}", flush=True)
        import_module(f"benchmarks.{name}").main()
