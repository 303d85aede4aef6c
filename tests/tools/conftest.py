"""A copy of the project with one small lesson, in which a teacher runs the build."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from course import paths

LESSON = '''\
# %% [markdown]
r"""
# Sums

The sum is {{ total:,.0f }}, or {{ total:,.1f }}, and $x^{{2}}$ is a square.

A second paragraph, on `sum`.

<!-- holds: total > 1000 -->
"""

# %% id="setup"
import course

# %% tags=["nbval-check-output"]
numbers = [1000, 234]  # two of them
print(f"together {sum(numbers):,}")
len(numbers)

# %% tags=["quote"]
total, count = above.numbers("together")[0], above.value
numbers = None

# %%
from course import arguments

course.show_source(arguments.require_rate)
course.recorded("bias")
numbers

# %% exercise="20-double"
'''

EXERCISES = """\
import math

from course.classroom.checks import exercise, expect

FACTOR = 2


def double(x: float, times: int = 1) -> float:
    return math.prod([x, FACTOR])  # as simple as that


@exercise("20-double", solution=double)
def check_double(answer):
    expect(answer, (3,), 6, "multiply.", {})
"""


class Project:
    def __init__(self, root):
        self.root = root
        self.lesson = root / "lessons/20_sums/lesson.py"
        self.built = root / "notebooks/20_sums.ipynb"

    def build(self, *arguments, quick=""):
        """The exit status, and what was printed."""
        command = [sys.executable, "-m", "tools.notebooks", *arguments]
        variables = os.environ | {
            "COURSE_QUICK": quick,
            "PYTHONUTF8": "1",
            "PYTHONPATH": str(self.root),
        }
        done = subprocess.run(command, cwd=self.root, env=variables, capture_output=True)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return done.returncode, (done.stdout + done.stderr).decode()

    def edit(self, old, new, file=None):
        file = self.root / (file or self.lesson)
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new), encoding="utf-8")

    def cells(self, file=None):
        return {cell.id: cell for cell in nbformat.read(self.root / (file or self.built), 4).cells}


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    for folder in ("course", "tools", "data/recorded"):
        shutil.copytree(paths.DATA.parent / folder, project.root / folder)
    project.lesson.parent.mkdir(parents=True)
    project.lesson.write_text(LESSON, encoding="utf-8")
    project.lesson.with_name("exercises.py").write_text(EXERCISES, encoding="utf-8")
    status, said = project.build()
    assert status == 0, said
    return project


@pytest.fixture
def project(built_once, korean_folder):
    return Project(shutil.copytree(built_once.root, korean_folder / "project"))
