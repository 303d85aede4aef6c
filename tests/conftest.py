import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import course
from course import datasets

course.setup(seed=0)


@pytest.fixture(scope="session")
def imdb():
    return datasets.imdb()


@pytest.fixture(scope="session")
def nsmc():
    """The real corpus, if it is on this computer. Tests never download it."""
    folder = os.environ.get("COURSE_DATA", "")
    if not Path(folder, "nsmc/ratings_test.txt").is_file():
        pytest.skip("COURSE_DATA does not hold NSMC")
    return datasets.nsmc()


@pytest.fixture
def korean_folder(tmp_path):
    folder = tmp_path / "홍 길동" / "바탕 화면"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def python(tmp_path):
    """Run code in a fresh process, outside the checkout, and return what it prints."""

    def run(code, *arguments, **environment):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, cwd=tmp_path, env=os.environ | environment
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode().strip()

    return run
