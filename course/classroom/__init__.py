"""What a class needs around the lessons: set-up, exercise checks, and the command line."""
