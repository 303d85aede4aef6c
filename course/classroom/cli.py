"""The `course` command. Each command imports what it needs, so that `--help` answers at once."""

import os
import shutil
from pathlib import Path
from typing import Annotated

import typer

from course import paths

app = typer.Typer(
    help="A course on recurrent networks for text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
)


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

    try:
        files = running.find_lessons(lessons)
        output.mkdir(parents=True, exist_ok=True)  # fail now, not after minutes of training
    except (ValueError, OSError) as error:
        raise typer.BadParameter(str(error)) from error
    failed = []
    for file in files:
        try:
            result = running.run_lesson(file)
        except (ValueError, nbformat.ValidationError) as error:
            typer.echo(f"FAILED: {file} is not a readable notebook: {error}", err=True)
            failed.append(file.stem)
            continue
        page = output.resolve() / f"{file.stem}.html"
        running.write_html(result.notebook, page)
        if result.failure:
            typer.echo(f"FAILED: {file.stem}, {result.failure}", err=True)
            failed.append(file.stem)
        typer.echo(f"{file.stem} took {result.seconds:.0f} s. Open {page}")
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
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in paths.NOTEBOOKS.glob("*.ipynb"):
        if not (folder / lesson.name).exists():
            shutil.copyfile(lesson, folder / lesson.name)
    typer.echo(f"Your notebooks are in {folder.resolve()}")
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *context.args])
