"""The slow imports, made once in the process from which every marking process is copied."""

from contextlib import suppress

from course.classroom.checks import all_checks
from course.classroom.helpers import quiet_start

with quiet_start(), suppress(Exception):  # an answer that needs what failed will report it
    import keras  # noqa: F401

    all_checks()
