"""Grading homework: finding the submissions, picking out their answers, and marking them."""
