"""Reading a lesson's source as a draft: a notebook with no outputs, and no numbers filled in."""

import ast
import inspect
import re
from itertools import count
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from course.classroom.checks import Exercise, all_checks
from course.classroom.handouts import NO_ADDRESS

INSTALL = f"""\
# This cell installs the course where it is missing, as in Colab. Elsewhere it does nothing.
from importlib.metadata import distributions
from pathlib import Path

{NO_ADDRESS}  # of a published copy of the course; `course copy --repo URL` fills it in

if not any(distributions(name="rnn-course")):
    source = ADDRESS or max(Path().glob("rnn_course-*.whl"), default=None)
    assert source, "Upload the course's wheel, rnn_course-….whl, and run this cell again."
    %pip install --quiet "{{source}}\""""
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
GPU = {"accelerator": "GPU", "colab": {"gpuType": "T4"}}
CLAIM = re.compile(r"\n*^<!-- holds: (.*) -->$", re.MULTILINE)


class LessonError(Exception):
    """A fault that the lesson's author has to mend."""


def is_hidden(cell: NotebookNode) -> bool:
    """A cell that names values for the prose. It runs with the lesson, unseen by learners."""
    return "quote" in cell.metadata.get("tags", [])


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def read_draft(folder: Path) -> NotebookNode:
    try:
        text = (folder / "lesson.py").read_text(encoding="utf-8-sig")
        ast.parse(text, "lesson.py")  # before minutes are spent on the cells above the fault
    except (SyntaxError, UnicodeError) as error:
        raise LessonError(f"lesson.py is not Python in UTF-8: {error}") from error
    source = jupytext.reads(text, fmt="py:percent")
    unplaced = dict(all_checks(folder.name[:2]))
    numbers = {"text": count(1), "code": count(2), "quote": count(1)}  # set-up is code cell 1
    cells = []
    for cell in source.cells:
        name, tags, code = cell.metadata.get("id"), cell.metadata.get("tags", []), cell.source
        if cell.cell_type == "markdown":
            name = name or f"text-{next(numbers['text'])}"
            cells.append(v4.new_markdown_cell(CLAIM.sub("", code).strip(), id=name))
            cells[-1].metadata.holds = CLAIM.findall(code)
        elif name == "setup":
            cells += [_named("install", INSTALL, "install"), _named("setup", code, "setup")]
        elif asked := cell.metadata.get("exercise"):
            if asked not in unplaced:
                raise LessonError(f"{asked!r} has two cells, or is not in its exercises.py.")
            cells.append(_exercise_cell(unplaced.pop(asked), code))
        else:
            kind = "quote" if is_hidden(cell) else "code"
            name = name or f"{kind}-{next(numbers[kind])}"
            cells.append(v4.new_code_cell(code, id=name, metadata={"tags": tags} if tags else {}))
    if unplaced:
        raise LessonError(f'lesson.py needs a cell # %% exercise="{min(unplaced)}".')
    if len({cell.id for cell in cells}) < len(cells):
        raise LessonError("Two cells have the same id.")
    device = GPU if source.metadata.get("accelerator") == "GPU" else {}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL, **device})


def _exercise_cell(exercise: Exercise, own_stub: str) -> NotebookNode:
    if not exercise.solution:
        raise LessonError(f"Exercise {exercise.name} needs solution=... in exercises.py.")
    parameters = inspect.signature(exercise.solution).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    stub = own_stub or f"def {exercise.function}{bare}:\n    raise NotImplementedError"
    check = f'course.check("{exercise.name}", {exercise.function})'
    return _named(f"exercise-{exercise.name}", f"{stub}\n\n\n{check}", "exercise")


def _named(name: str, code: str, tag: str) -> NotebookNode:
    return v4.new_code_cell(code, id=name, metadata={"id": name, "tags": [tag]})  # as Colab has it
