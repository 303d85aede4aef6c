import ast
import subprocess
import sys
import zipfile
from pathlib import Path

from course import paths

ROOT = paths.DATA.parent


def test_light_modules_load_no_framework(python):
    code = (
        "import sys, course, course.text, course.params, course.plots, course.classroom.cli,"
        "course.datasets, course.embeddings;"
        "print({'keras', 'tensorflow'} & set(sys.modules))"
    )
    assert python(code) == "set()"


def test_the_wheel_carries_notebooks_and_data(tmp_path, python):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = (
        "from course import paths; print(paths.DATA.parent.parent.name);"
        "print(sorted(f.name for d in (paths.DATA, paths.NOTEBOOKS) for f in d.rglob('*.*')"
        " if f.suffix in ('.ipynb', '.npz', '.json', '.toml') and 'checkpoint' not in f.name))"
    )
    place, files = python(code, PYTHONPATH=str(tmp_path / "site")).splitlines()
    assert place == "site"
    assert "sentiment-ko.npz" in files
    assert files == python(code).splitlines()[1]
    code = (
        "import course; from course.classroom.cli import app;"
        "app(['copy', 'out'], standalone_mode=False);"
        "print(*(type(module.pretrained()).__name__ for module in"
        " (course.sentiment, course.tagging, course.seq2seq, course.embeddings)))"
    )
    loaded = python(code, PYTHONPATH=str(tmp_path / "site")).splitlines()[-1]
    assert loaded == "Classifier Tagger Translator WordVectors"
    code = (
        "import course, inspect; course.check('16-teacher', lambda ids: ([1, *ids], [*ids, 3]));"
        "print(*(inspect.getfile(each) for each in (course.plots.diagrams.lstm,"
        " course.plots.gallery, course.datasets.flip_books)), sep='\\n')"
    )
    verdict, *files = python(code, PYTHONPATH=str(tmp_path / "site")).splitlines()
    assert verdict == "Exercise 16-teacher: passed."
    assert [Path(file).parents[1] for file in files] == [tmp_path / "site/course/lessons"] * 3
    assert len(list((tmp_path / "out").iterdir())) == len(list(paths.NOTEBOOKS.glob("*.ipynb")))


LEVELS = [
    "arguments paths backend",
    "lessons",
    "text params plots jobs scores",
    "pieces",
    "storage",
    "datasets layers training",
    "embeddings tasks",
    "tagging seq2seq one_hot bptt",
    "language_model",
    "sentiment",
    "classroom",
    "__init__ __main__",
]


def test_imports_point_one_way():
    level = {part: i for i, parts in enumerate(LEVELS) for part in parts.split()}
    edges = set()
    for file in (ROOT / "course").rglob("*.py"):
        part = file.relative_to(ROOT).parts[1].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [(start + alias.name).split(".") for alias in node.names]
                # A bare `import course` names no part: grading needs it to replace `course.check`.
                edges |= {(part, name[1]) for name in names if name[0] == "course" and name[1:]}
    assert ("sentiment", "embeddings") in edges
    assert not {(a, b) for a, b in edges if a != b and level[a] <= level[b]}
