"""Running submissions, and judging their answers."""
