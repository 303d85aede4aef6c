"""From marks for notebooks to marks for the students of a class list."""
