"""A term's marks: what was computed, what was decided, and the grades that follow."""
