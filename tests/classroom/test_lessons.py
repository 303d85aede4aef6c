"""What the stored notebooks must be like. nbval runs them."""

import json
import subprocess
import sys

import nbformat
import pytest

from course.classroom.lessons import find_lessons


@pytest.mark.parametrize("file", find_lessons(["all"]), ids=lambda file: file.stem)
def test_a_lesson_stores_one_clean_full_run(file):
    notebook = nbformat.read(file, as_version=4)
    assert notebook.metadata.accelerator == "GPU"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for o in outputs if o.get("name") == "stderr" or o.output_type == "error"]
    assert not any(mark in json.dumps(outputs) for mark in ("COURSE_QUICK", "NOTICE"))
    tags = [tag for cell in code for tag in cell.metadata.get("tags", [])]
    assert [cell.id for cell in code[:2]] == ["install", "setup"]
    assert tags.count("nbval-check-output") >= 2
    assert tags.count("exercise") >= 3


def test_nbval_fails_when_a_compared_output_changes(tmp_path, pytestconfig):
    notebook = nbformat.read(find_lessons(["01"])[0], as_version=4)
    cell = next(cell for cell in notebook.cells if "sentence.split()" in cell.source)
    cell.source = f"from course import text\n{cell.source}"
    changed = nbformat.from_dict(json.loads(json.dumps(cell).replace("'very', 'v", "'not', 'v")))
    changed.id = "changed"
    notebook.cells = [cell, changed]
    nbformat.write(notebook, tmp_path / "two_cells.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", pytestconfig.inipath, "two_cells.ipynb"]
    done = subprocess.run([*command, "--rootdir=."], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "1 failed, 1 passed" in done.stdout
