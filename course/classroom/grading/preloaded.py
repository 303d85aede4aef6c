"""The slow imports, made once in the process from which every marking process is copied."""

from course.classroom.checks import all_checks
from course.classroom.helpers import silenced

with silenced(2):
    import keras  # noqa: F401

    all_checks()
