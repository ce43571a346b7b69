"""What a class handed in: whose each file is, and what it answers."""
