"""Running a draft, hidden cells and all, and keeping what a learner sees."""

import copy
import os
import re
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from course.classroom.running import run_lesson
from tools.notebooks.freshness import ROOT, code_digest, file_digests, own_files
from tools.notebooks.source import LessonError, code_cells, is_hidden

IN_KERNEL = "__import__('importlib').import_module('tools.notebooks.in_kernel')"  # binds no name


def run(draft: NotebookNode, folder: Path) -> NotebookNode:
    """The visible cells with their outputs. `metadata.run` says what was run, read and quoted."""
    helpers = file_digests(own_files(folder))  # now, since they may be edited during the run
    notebook = copy.deepcopy(draft)
    for cell in filter(is_hidden, notebook.cells):
        cell.source = f"{IN_KERNEL}.quote({cell.source!r}, globals())"
    first, last = (v4.new_code_cell(f"{IN_KERNEL}.{call}()") for call in ("watch", "report"))
    notebook.cells = [first, *notebook.cells, last]
    os.environ["PYTHONPATH"] = str(ROOT)  # this checkout's library, whatever else is installed
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        nbformat.write(notebook, file := Path(place, f"{folder.name}.ipynb"))
        done = run_lesson(file)
    if done.failure:
        where, cause = done.failure.split("\n", 1)
        cell = next(cell for cell in draft.cells if cell.id == re.findall(r"id ([^)]+)", where)[0])
        raise LessonError(f"Its cell `{cell.source.splitlines()[0]}` raised {cause}")
    outputs = str([cell.outputs for cell in code_cells(done.notebook)])
    if "NOTICE" in outputs:
        raise LessonError("A corpus could not be fetched, so it ran on generated data. Not stored.")

    notebook, report = done.notebook, done.notebook.cells[-1].outputs[0].data["application/json"]
    notebook.cells = [cell for cell in notebook.cells[1:-1] if not is_hidden(cell)]
    for number, cell in enumerate(code_cells(notebook), start=1):
        for numbered in (cell, *(each for each in cell.outputs if "execution_count" in each)):
            numbered.execution_count = number
    notebook.metadata["run"] = {
        "code": code_digest(draft),
        "files": helpers | file_digests(report["data"]),
        "quoted": report["quoted"],
    }
    return notebook
