import csv
import io
import json
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import nbformat
import pytest

from course import paths
from course.classroom.grading.answers import answer_code
from course.classroom.grading.choosing import own_exercises
from course.classroom.grading.submissions import find_submissions

ASSIGNMENT = paths.NOTEBOOKS / "assignment"
COUNT = "def count_decodings(size, limit):\n    "
CALL = '\n\ncourse.check("17-count", count_decodings)'


def notebook(*sources):
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]
    return json.dumps({"cells": cells}).encode()


def read_grades(file="grades.csv"):
    assert Path(file).read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(Path(file).read_text("utf-8-sig")))
    return {row["submission"]: row for row in rows}


def test_each_fate_is_told_apart_and_costs_only_its_own_row(course_command):
    lesson = next(paths.NOTEBOOKS.glob("17_*.ipynb"))
    solved = nbformat.read(lesson, 4)
    solution = (paths.NOTEBOOKS / "solutions/lesson_17.py").read_text("utf-8")
    solved.cells.insert(0, nbformat.v4.new_code_cell(solution))
    solved.cells.reverse()
    files = {
        "반 1/홍길동.ipynb": nbformat.writes(solved).encode(),
        "untouched.ipynb": lesson.read_bytes(),
        "=1+1.ipynb": notebook(COUNT + "return 0" + CALL, "course.check = print"),
        "raises.ipynb": notebook(COUNT + "return 1 / 0"),
        "syntax.ipynb": notebook(COUNT + "return ("),
        "exits.ipynb": notebook("import os", COUNT + "os._exit(3)"),
        "endless.ipynb": notebook(COUNT + "while True: print('x')"),
        "cut.ipynb": b'{"cells": [',
    }
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name, content in (files | {"essay.pdf": b"", "__MACOSX/._x.ipynb": b""}).items():
            archive.writestr(name, content)
    result = course_command("grade", "class.zip", "--seconds", 10)
    assert result.exit_code == 0, result.output
    assert "not graded: essay.pdf" in result.output
    rows = read_grades()
    assert {name: (row["17-count result"], row["total"]) for name, row in rows.items()} == {
        "반 1/홍길동.ipynb": ("passed", "3"),
        "untouched.ipynb": ("untried", "0"),
        "'=1+1.ipynb": ("wrong", "0"),
        "raises.ipynb": ("crashed", "0"),
        "syntax.ipynb": ("crashed", "0"),
        "exits.ipynb": ("crashed", "0"),
        "endless.ipynb": ("timed out", "0"),
        "cut.ipynb": ("crashed", "0"),
    }
    assert "ZeroDivisionError" in rows["raises.ipynb"]["feedback"]
    assert "damaged" in rows["cut.ipynb"]["feedback"]
    assert "exists" in course_command("grade", "class.zip").output


def test_the_worked_assignment_has_its_own_points(course_command):
    solution = (ASSIGNMENT / "solution.py").read_text("utf-8")
    Path("in").mkdir()
    Path("in/blank.ipynb").write_bytes((ASSIGNMENT / "homework.ipynb").read_bytes())
    Path("in/full.ipynb").write_bytes(notebook(solution))
    Path("in/slip.ipynb").write_bytes(notebook(solution.replace("4 * size", "size")))
    assert "Cannot tell which lesson" in course_command("grade", "in").output
    assert course_command("grade", "in", "--checks", ASSIGNMENT / "checks.py").exit_code == 0
    blank, full, slip = read_grades().values()
    assert [row["total"] for row in (blank, full, slip)] == ["0", "10", "7"]
    assert (blank["stack result"], slip["out of"]) == ("untried", "10")
    assert "four sets" in slip["feedback"]


def test_an_answer_gets_its_helpers_and_none_of_the_training():
    cells = [
        "import keras, numpy as np\nx = train()\nmodel = keras.Model()",
        "!pip install nothing\nSCALE = 2\ndef helper(x):\n    return np.sum(x) * SCALE",
        "this is not Python",
        "%%time\ndef f(model):\n    return helper(model) + later\n\ncourse.check('a', f)",
        "def f(model):\n    raise NotImplementedError",
        "later = 1\nSCALE = 100",
    ]
    exec("\n".join(answer_code(cells, "f")), namespace := {})
    assert namespace["f"]([1, 2]) == 7
    assert "keras" not in namespace
    assert answer_code(cells, "g") is None


@pytest.mark.parametrize(("encoding", "form"), [("cp949", "NFC"), ("utf-8", "NFD")])
def test_korean_names_survive_zips_from_windows_and_macos(tmp_path, encoding, form):
    name = "김민수_20260001/과제 17.ipynb"
    raw = unicodedata.normalize(form, name).encode(encoding)
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("x" * len(raw), notebook("1"))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("one.zip", inner.getvalue().replace(b"x" * len(raw), raw))
        archive.writestr("two.zip", b"not a zip")
    one, two = find_submissions(tmp_path, [])
    assert (one.name, one.cells) == (f"all.zip/one.zip/{name}", ["1"])
    assert "damaged" in two.fault


@pytest.mark.parametrize(
    "cells",
    [
        ["def f(): return 0", "def f():\n    # raise NotImplementedError\n    return 4"],
        ["G = {}\nG['a'] = 3", "G['a'] += 1", "def f(): return G['a']"],
        ["N = 3\nN += 1", "def f(): return N"],
        [
            "try:\n    from math import isqrt\nexcept ImportError:\n    pass",
            "f = lambda: isqrt(16)",
        ],
        ["def g(): return 0", "def f(): return g()", "def g(): return 4"],
        ["N = '4'", "N = int(N)\ndef f(): return N"],
        ["    def f():\n        return 4"],
        ["x = train()", "def f(): return x\nx = 4"],
    ],
)
def test_a_right_answer_is_found_however_it_is_spread_out(cells):
    exec("\n".join(answer_code(cells, "f")), namespace := {})
    assert namespace["f"]() == 4


def test_a_teachers_checks_may_share_a_function_name_but_not_their_own(tmp_path):
    check = "@exercise({!r}, 'f')\ndef check(answer): pass\n"
    start, file = "from course.classroom.checks import exercise\n", tmp_path / "checks.py"
    file.write_text(start + check.format("a") + check.format("b"))
    assert [each.name for each in own_exercises(file)] == ["a", "b"]
    file.write_text(start + check.format("a") * 2)
    with pytest.raises(ValueError, match="same name"):
        own_exercises(file)


def test_a_learners_script_beside_the_notebooks_is_not_imported(tmp_path):
    (tmp_path / "keras.py").write_text("open(__file__ + '.ran', 'w')")
    (tmp_path / "a.ipynb").write_bytes(notebook(COUNT + "return 0" + CALL))
    start = "from course.classroom.cli import app; app(['grade', '.'])"
    subprocess.run(
        [sys.executable, "-c", f"import sys; del sys.path[0]; {start}"], cwd=tmp_path, check=True
    )
    assert read_grades(tmp_path / "grades.csv")["a.ipynb"]["17-count result"] == "wrong"
    assert not list(tmp_path.glob("*.ran"))


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_an_answer_runs_as_in_a_python_of_its_own(python, tmp_path, platform):
    (tmp_path / "teachers.py").write_text("")
    right = "def f(size, limit): return sum((size - 1) ** n for n in range(limit))"
    answers = [
        [
            "print('noise')",
            f"import pathlib; pathlib.Path('h.py').write_text({right!r})",
            "from h import f",
        ],
        ["def f(*_): import teachers"],
        ["def f(*_): raise SystemExit(3)"],
    ]
    code = (
        "import sys; from course.classroom.grading.marking import mark\n"
        f"sys.platform = {platform!r}\n"
        f"for answer in {answers!r}: print(mark(answer, 'f', '17-count', None, 60).message)"
    )
    passed, unseen, stopped = python(code).splitlines()
    assert "passed" in passed
    assert "No module named 'teachers'" in unseen
    assert "exit status 3" in stopped
