"""The `course` command. Each command imports what it needs, so that `--help` answers at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile

import typer

from course.classroom.lessons import find_lessons

app = typer.Typer(
    help="A course on recurrent networks for text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
)


@contextmanager
def _explained() -> Iterator[None]:
    """Show a fault in the user's input as a message, with no traceback."""
    try:
        yield
    except (ValueError, OSError, BadZipFile) as error:
        raise typer.BadParameter(str(error)) from error


@app.callback()
def anchor_data_folder() -> None:
    # Lessons run in another folder, where a relative COURSE_DATA would point at nothing.
    if folder := os.environ.get("COURSE_DATA"):
        os.environ["COURSE_DATA"] = str(Path(folder).expanduser().resolve())


@app.command()
def run(
    lessons: Annotated[list[str], typer.Argument(help="Numbers such as 06, all, or notebooks.")],
    output: Annotated[Path, typer.Option(help="Folder for the HTML.", file_okay=False)] = Path(
        "course-output"
    ),
) -> None:
    """Run lessons from top to bottom, and write each as a web page."""
    import nbformat

    from course.classroom import running

    with _explained():
        files = find_lessons(lessons)
        output.mkdir(parents=True, exist_ok=True)  # fail now, not after minutes of training
    failed = []
    for name, file in running.page_names(files).items():
        try:
            result = running.run_lesson(file)
        except (ValueError, nbformat.ValidationError) as error:
            typer.echo(f"FAILED: {file} is not a readable notebook: {error}", err=True)
            failed.append(name)
            continue
        page = output.resolve() / f"{name}.html"
        running.write_html(result.notebook, page)
        if result.failure:
            typer.echo(f"FAILED: {name}, {result.failure}", err=True)
            failed.append(name)
        typer.echo(f"{name} took {result.seconds:.0f} s. Open {page}")
    if failed:
        typer.echo(f"{len(failed)} of {len(files)} failed: {', '.join(failed)}", err=True)
        raise typer.Exit(1)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[Path, typer.Option(help="Where your copies live.", file_okay=False)] = Path(
        "my-lessons"
    ),
) -> None:
    """Open your own copies of the lessons in JupyterLab, which gets any other options.

    Lessons that the folder lacks are copied into it. Nothing there is overwritten.
    """
    try:
        from jupyterlab.labapp import LabApp
    except ImportError as error:
        typer.echo("JupyterLab is missing. Install it: python -m pip install jupyterlab", err=True)
        raise typer.Exit(1) from error
    from course.classroom import handouts

    with _explained():
        handouts.write_new(folder, handouts.notebooks(find_lessons(["all"]), folder))
    typer.echo(f"Your notebooks are in {folder.resolve()}")
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *context.args])


@app.command()
def copy(
    folder: Annotated[Path, typer.Argument(help="Where the copies go.", file_okay=False)],
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Such as 06 07. Default: all.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the stored outputs.")] = False,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Add the teacher's files.")
    ] = False,
    figures: Annotated[bool, typer.Option("--figures", help="Add each figure as a PNG.")] = False,
    repo: Annotated[str, typer.Option(help="Your copy of the course, for Colab to install.")] = "",
    branch: Annotated[str, typer.Option(help="Its branch, if that is not main.")] = "",
) -> None:
    """Copy lessons into a folder. Nothing there is overwritten."""
    from course.classroom import handouts

    with _explained():
        if str(folder).isdecimal() and len(str(folder)) < 3:
            raise ValueError(f"Name a folder first, as in: course copy my-lessons {folder}")
        chosen = find_lessons(lessons or ["all"])
        files = chain(
            handouts.notebooks(chosen, folder, clear, repo, branch),
            handouts.solutions(chosen) if solutions else (),
            handouts.figures(chosen) if figures else (),
        )
        written, kept = handouts.write_new(folder, files)
    typer.echo(f"Wrote {len(written)} files in {folder.resolve()}")
    if kept:
        typer.echo(f"Left as they were, since they exist: {', '.join(kept)}")


@app.command()
def download(
    folder: Annotated[Path, typer.Argument(help="Where the corpora go.", file_okay=False)],
    everything: Annotated[
        bool, typer.Option("--all", help="Also what no lesson needs, such as GloVe (1 GB).")
    ] = False,
) -> None:
    """Fill a folder with the lessons' corpora, for a class with no network."""
    from course.datasets import sources

    missing = []
    for name, source in sources.SOURCES.items():
        if source.get("optional") and not everything:
            continue
        try:
            sources.fetch_into(name, folder)
            typer.echo(f"{name}: {source['credit']} ({source['terms']})")
        except OSError as error:
            typer.echo(f"FAILED: {error}", err=True)
            missing.append(name)
    if missing:
        typer.echo(f"Still missing: {', '.join(missing)}. Run this again to retry.", err=True)
        raise typer.Exit(1)
    typer.echo(f"Done. On each computer, set COURSE_DATA to a copy of {folder.resolve()}")


@app.command()
def grade(
    submissions: Annotated[Path, typer.Argument(help="A folder or a zip.", exists=True)],
    output: Annotated[Path, typer.Option(help="A CSV file to create.")] = Path("grades.csv"),
    lesson: Annotated[list[str] | None, typer.Option(help="Default: those that most hold.")] = None,
    checks: Annotated[
        Path | None,
        typer.Option(help="Your own exercises.", exists=True, dir_okay=False, resolve_path=True),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(help="A class list, for one row per student.", exists=True, dir_okay=False),
    ] = None,
    seconds: Annotated[
        float, typer.Option(help="The limit for one check, or other statement.", min=1)
    ] = 30,
) -> None:
    """Mark the exercises in learners' notebooks. This runs their code on your computer."""
    from course.classroom.grading import choosing, gradebook, private
    from course.classroom.grading.submissions import find_submissions
    from course.classroom.roster import reading, report

    os.environ["CUDA_VISIBLE_DEVICES"] = "-1"  # a teacher's checks are tried in this process
    others: list[str] = []
    with _explained():
        for path in [output, *[report.feedback_folder(output)] * bool(roster)]:
            if path.exists():
                raise FileExistsError(f"{path} exists. Move it, or pass another name as --output.")
        students = reading.read_roster(roster) if roster else []
        if not (found := find_submissions(submissions, others)):
            raise ValueError(f"{submissions} holds no notebook (.ipynb).")
        own = private.own_exercises(checks) if checks else []
        lessons = lesson or ([] if own else choosing.usual_lessons(found))
        exercises = [*choosing.lesson_exercises(lessons), *own]
        output.parent.mkdir(parents=True, exist_ok=True)
        everyone = gradebook.grade(found, exercises, checks, seconds)
        lines = [f"Please look at {line}" for line in gradebook.requests_to_look(everyone)]
        if students:
            lines += report.write_report(students, everyone, exercises, output)
        else:
            gradebook.write_csv([gradebook.row_of(each, exercises) for each in everyone], output)
    if others:
        typer.echo(f"Not notebooks, so not graded: {', '.join(others)}")
    for line in lines:
        typer.echo(line)
    names = ", ".join(exercise.name for exercise in exercises)
    typer.echo(f"Graded {len(found)} submissions on {names}. Open {output.resolve()}")
    is_broken = False
    for exercise in own:
        results = filter(None, (each.results.get(exercise.name) for each in everyone))
        statuses = {each.status for each in results} - {"untried"}
        if statuses and "passed" not in statuses:
            typer.echo(f"Nobody passed {exercise.name}. Try its check on your own solution.")
            is_broken |= "check failed" in statuses
    raise typer.Exit(int(is_broken))
