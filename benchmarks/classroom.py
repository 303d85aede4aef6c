"""Users' files, and grading.

One run each. The files hold single sentences of IMDB reviews, each with its review's label. "To a
saved model" is the four lines of the manual, on the CSV file. The submissions are lesson 08 with
all its solutions added in one cell that imports Keras. That is the worst case, since each of the
three exercises then needs TensorFlow.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import pandas as pd

from benchmarks.harness import Figures, Row, timed
from course import datasets, paths
from course.classroom.lessons import find_lessons


def own_files(folder: Path, seconds: Figures) -> None:
    from course import sentiment

    reviews = datasets.imdb().train
    rows = [
        (sentence, label)
        for review, label in zip(reviews.texts, reviews.labels, strict=True)
        for sentence in datasets.Texts([review]).sentences().texts
    ]
    for count in (200, 200_000):
        table = pd.DataFrame(rows[:count], columns=["text", "label"])
        table.to_csv(folder / "file.csv", index=False)
        with timed(seconds, f"{count:,} rows to a saved model"):
            data = datasets.split(datasets.read_reviews(folder / "file.csv"))
            classifier = sentiment.train(data.train, data.validation)
            print(classifier.evaluate(data.test))
            classifier.save(folder / "classifier.npz")


def grading(folder: Path, seconds: Figures) -> None:
    notebook = nbformat.read(find_lessons(["08"])[0], as_version=4)
    solution = (paths.NOTEBOOKS / "solutions" / "lesson_08.py").read_text(encoding="utf-8")
    notebook.cells.append(nbformat.v4.new_code_cell(solution))
    for count in (1, 40, 400):
        for number in range(count):
            nbformat.write(notebook, folder / f"{number}.ipynb")
        command = [sys.executable, "-m", "course", "grade", ".", "--output", f"{count}.csv"]
        with timed(seconds, f"`course grade`, {count} submitted"):
            subprocess.run(command, cwd=folder, check=True)
        if not (pd.read_csv(folder / f"{count}.csv")["total"] == 3).all():
            raise RuntimeError("A right answer lost its point.")


def measure() -> list[Row]:
    seconds: Figures = {}
    for job in (own_files, grading):
        with tempfile.TemporaryDirectory() as folder:
            job(Path(folder), seconds)
    return [{"job": name, "seconds": round(value, 2)} for name, value in seconds.items()]
