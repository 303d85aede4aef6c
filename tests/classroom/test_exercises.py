"""Every exercise of every lesson: untouched, solved, and with its typical slips."""

import inspect

import nbformat
import numpy as np
import pytest

from course import paths
from course.classroom.checks import all_checks, attempt

EXERCISES = all_checks()
CELLS = {
    cell.id.removeprefix("exercise-"): cell.source
    for file in paths.NOTEBOOKS.glob("*.ipynb")
    for cell in nbformat.read(file, as_version=4).cells
    if cell.id.startswith("exercise-")
}
each_exercise = pytest.mark.parametrize("name", sorted(EXERCISES))


def handed_out(name, slip=None):
    """The function in the solutions file that teachers get, with one slip made in it."""
    exercise = EXERCISES[name]
    source = (paths.NOTEBOOKS / f"solutions/lesson_{name[:2]}.py").read_text(encoding="utf-8")
    exec(source, namespace := {})
    if slip:
        own = inspect.getsource(exercise.solution)
        assert slip.right in own
        exec(own.replace(slip.right, slip.wrong), namespace)
    return namespace[exercise.function]


def hint_for(name, answer):
    result = attempt(name, answer)
    return str(result.error) if result.status == "wrong" else None


def test_every_exercise_has_a_cell():
    assert set(CELLS) == set(EXERCISES)


@each_exercise
def test_untouched_is_not_tried_and_the_solution_passes(name, capsys):
    exec(f"import course\n{CELLS[name]}", {})
    assert capsys.readouterr().out == f"Exercise {name}: not tried yet.\n"
    assert attempt(name, handed_out(name)).message == f"Exercise {name}: passed."


@each_exercise
def test_each_typical_slip_gets_a_hint_of_its_own(name):
    slips = EXERCISES[name].slips
    assert slips
    hints = [hint_for(name, handed_out(name, slip)) for slip in slips]
    for_nonsense = hint_for(name, lambda *_: "nonsense")
    for slip, hint in zip(slips, hints, strict=True):
        assert hint, f"{slip} is not marked as wrong"
        assert slip.hint in hint
        assert hint != for_nonsense, f"{slip} gets the hint that anything would get"
        assert sum(slip.hint in other for other in hints) == 1, f"{slip} shares its hint"


@each_exercise
def test_nonsense_never_passes_and_never_raises(name):
    for value in (None, 0, "text", [], np.zeros((2, 2))):
        assert attempt(name, lambda *_, value=value: value).status in ("wrong", "crashed")
    assert attempt(name, lambda *_: 1 / 0).status == "crashed"
