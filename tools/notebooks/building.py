"""One notebook from its source and a run: the stored run where that serves, or else a new one."""

import copy
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat
from nbformat import NotebookNode

from course import paths
from course.classroom.helpers import is_quick
from tools.notebooks import editions, freshness, quoting, runs
from tools.notebooks.solutions import solutions
from tools.notebooks.source import LessonError, code_cells, is_hidden, read_draft


def notebook_file(folder: Path, language: str) -> Path:
    return paths.NOTEBOOKS / ("" if language == "en" else language) / f"{folder.name}.ipynb"


def solutions_file(folder: Path) -> Path:
    return paths.NOTEBOOKS / "solutions" / f"lesson_{folder.name[:2]}.py"


def build(folder: Path, language: str, check: bool = False, rerun: bool = False) -> list[str]:
    """Bring one edition of a lesson up to date, or only `check` it. Returns what is still wrong."""
    draft, file = read_draft(folder), notebook_file(folder, language)
    if language != "en":
        draft = editions.translated(draft, folder / f"{language}.po")
    run = _stored(file)
    why = freshness.why_run(draft, run, folder) if run else "it has no stored run"
    if why and check:
        return [f"It needs a run: {why}."]
    if not run or why or rerun:
        print(f"Running {folder.name}: {why or 'as asked'}.", flush=True)
        run = runs.run(draft, folder)
        if is_quick():
            print("COURSE_QUICK=1 makes this a trial: nothing is stored, and no claim is tested.")
            return _assembled(draft, run, language, with_claims=False)[1]

    # A fault in the prose never costs a run: that is stored, and the fault is reported.
    notebook, faults = _assembled(draft, run, language)
    contents = {file: f"{nbformat.writes(notebook)}\n", solutions_file(folder): solutions(folder)}
    for target, content in contents.items():
        if content and not (target.exists() and target.read_bytes() == content.encode()):
            name = target.relative_to(freshness.ROOT).as_posix()
            if check:
                faults.append(f"{name} differs from its source.")
                continue
            with paths.replacing(target) as stream:
                stream.write(content.encode())
            print(f"Wrote {name}")
    return faults


def _stored(file: Path) -> NotebookNode | None:
    if not file.exists():
        return None
    try:
        stored = nbformat.read(file, as_version=4)
        if stored.metadata.get("seal") == freshness.seal(stored):
            return stored
    except ValueError:  # such as the marks of a merge conflict
        pass
    raise LessonError(
        f"{file.name} was changed after it was built, so it is left alone. Move any edit that you "
        "want to keep to lesson.py. Then restore the notebook with git, or delete it."
    )


def _earlier_lessons(draft: NotebookNode, language: str) -> dict[str, Any]:
    """The values of the lessons that the prose quotes, as in `lesson01.accuracy`."""
    found = {}
    for number in set(re.findall(r"\blesson(\d\d)\.", str(draft.cells))):
        for folder in paths.LESSONS.glob(f"{number}_*"):
            if stored := _stored(notebook_file(folder, language)):
                found[f"lesson{number}"] = SimpleNamespace(**stored.metadata.run.quoted)
    return found


def _assembled(
    draft: NotebookNode, run: NotebookNode, language: str, with_claims: bool = True
) -> tuple[NotebookNode, list[str]]:
    """The draft's visible cells, with the run's outputs and numbers; and the prose's faults."""
    notebook, values = (
        copy.deepcopy(draft),
        run.metadata.run.quoted | _earlier_lessons(draft, language),
    )
    faults = list(quoting.typed_results(draft, run)) if with_claims else []
    notebook.cells = [cell for cell in notebook.cells if not is_hidden(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source, claims = (
                quoting.filled(cell.source, values, faults),
                cell.metadata.pop("holds"),
            )
            faults += quoting.broken_claims(claims, values) if with_claims else []
    for cell, ran in zip(code_cells(notebook), code_cells(run), strict=True):
        cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
    of_run = ("language_info", "widgets", "run")
    notebook.metadata.update({name: run.metadata[name] for name in of_run if name in run.metadata})
    notebook.metadata.seal = freshness.seal(notebook)
    return notebook, faults
