"""The build of the notebooks, as a teacher meets it."""

import shutil

import pytest


def test_the_stored_notebooks_are_those_of_their_sources(built_once, pytestconfig):
    assert type(built_once)(pytestconfig.rootpath).build("--check") == (0, "Done.\n")


def test_a_notebook_has_the_run_s_numbers_and_no_trace_of_the_build(built_once):
    cells = built_once.cells()
    assert [*cells] == ["text-1", "install", "setup", "code-2", "code-3", "exercise-20-double"]
    assert cells["text-1"].source == (
        "# Sums\n\nThe sum is 1,234, or 1,234.0, and $x^{{2}}$ is a square.\n\n"
        "A second paragraph, on `sum`."
    )
    assert [cell.get("execution_count") for cell in cells.values()] == [None, 1, 2, 3, 4, 5]
    last = cells["code-3"].outputs[-1]  # the hidden cell assigned to `numbers` in between
    assert (last.data["text/plain"], last.execution_count) == ("[1000, 234]", 4)
    assert cells["exercise-20-double"].source == (
        "def double(x, times=1):\n    raise NotImplementedError\n\n\n"
        'course.check("20-double", double)'
    )


def test_the_solutions_run_alone_and_give_no_check_away(built_once):
    text = (built_once.root / "notebooks/solutions/lesson_20.py").read_text(encoding="utf-8")
    exec(text, names := {})
    assert names["double"](4) == 8
    assert "as simple as that" in text
    assert "course" not in text


def test_prose_and_comments_need_no_run(project):
    before = project.cells()
    project.edit("The sum is", "Of {{ count }} numbers, less 2,000, {{ total - 2000:.0f }} is not")
    project.edit("# two of them", "# a pair\n# and a line of its own")
    assert project.build("--check")[1].endswith("20_sums.ipynb differs from its source.\n")
    assert project.build() == (0, "Wrote notebooks/20_sums.ipynb\nDone.\n")
    after = project.cells()
    assert "Of 2 numbers, less 2,000, −766 is not 1,234" in after["text-1"].source
    assert "# a pair" in after["code-2"].source
    assert after["code-2"].outputs == before["code-2"].outputs
    assert project.build("--check")[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "file", "reason"),
    [
        ("234]", "235]", None, "its code has changed"),
        ("above.value", "above.value + 1", None, "its code has changed"),
        ("together {", "# together {", None, "its code has changed"),
        ("times: int = 1", "times: int = 2", "lessons/20_sums/exercises.py", "its code has"),
        ("def require_rate(", "def require_rate(x, ", "course/arguments.py", "shows require_rate"),
        ("professions", "jobs", "data/recorded/bias.json", "bias.json has changed"),
    ],
)
def test_a_stale_run_is_noticed(project, old, new, file, reason):
    project.edit(old, new, file)
    status, said = project.build("--check")
    assert status == 1
    assert reason in said


def test_what_a_lesson_does_not_use_may_change(project):
    project.edit("def require_at_least(", "def require_at_least(x, ", "course/arguments.py")
    project.edit("machine", "computer", "data/recorded/search.json")
    project.edit("multiply.", "try again.", "lessons/20_sums/exercises.py")
    assert project.build() == (0, "Done.\n")


def test_new_code_gives_new_numbers_and_a_broken_claim_does_not_cost_the_run(project):
    project.edit("[1000, 234]", "[100, 23]")
    status, said = project.build()
    assert status == 1
    assert "relies on `total > 1000`, but the run gave {'total': 123.0}" in said
    assert "The sum is 123," in project.cells()["text-1"].source
    assert project.build("--check")[0] == 1
    project.edit("total > 1000", "total > 100")
    assert project.build() == (0, "Done.\n")


def test_a_later_lesson_quotes_an_earlier_one(project):
    later = project.root / "lessons/21_more/lesson.py"
    later.parent.mkdir()
    later.write_text("# %% [markdown]\n# It was {{ lesson20.total:.0f }}.\n\n# %%\n1\n")
    project.edit("234]", "999]")
    assert project.build()[0] == 0
    assert project.cells("notebooks/21_more.ipynb")["text-1"].source == "It was 1999."


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("{{ total:,.0f }}", "{{ totl }}", "{{ totl }} cannot be filled in"),
        ("{{ total:,.0f }}", "{{total}}", "needs a space inside"),
        ("{{ total:,.0f }}", "1,234", "1,234 in text-1 looks like a result"),
        ("total > 1000", "totl > 1000", "cannot be tested"),
        ('exercise="20-double"', 'exercise="20-half"', "is not in its exercises.py"),
        ('# %% exercise="20-double"', "", "needs a cell"),
        ("len(numbers)", "len(numbers", "line 18"),
    ],
)
def test_a_mistake_in_the_source_is_named(project, old, new, fault):
    project.edit(old, new)
    status, said = project.build()
    assert status == 1
    assert fault in said


def test_a_quick_failed_or_stand_in_run_leaves_the_stored_one(project):
    before = project.built.read_bytes()
    project.edit("234]", "235]")
    assert project.build(quick="1")[0] == 0
    project.edit("together {", "NOTICE: together {")
    assert "it ran on generated data" in project.build()[1]
    project.edit("above.value", "above.value / 0")
    status, said = project.build()
    assert status == 1
    assert "`total, count = " in said
    assert "ZeroDivisionError" in said
    assert project.built.read_bytes() == before


@pytest.mark.parametrize(("old", "new"), [("# Sums", "# Totals"), ("together 1,234", "together 9")])
def test_an_edited_notebook_is_never_overwritten(project, old, new):
    project.edit(old, new, project.built)
    edited = project.built.read_bytes()
    status, said = project.build("--run")
    assert status == 1
    assert "was changed after it was built" in said
    assert project.built.read_bytes() == edited


def test_a_notebook_needs_a_source_and_a_lesson_a_number_of_its_own(project):
    shutil.copy(project.built, project.built.with_name("21_left.ipynb"))
    assert "notebooks/21_left.ipynb has no source" in project.build("--check")[1]
    shutil.copytree(project.lesson.parent, project.root / "lessons/20_sums copy")
    assert "a number of its own" in project.build()[1]
