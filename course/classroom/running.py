"""Running a lesson from top to bottom in a fresh kernel."""

import asyncio
import re
import signal
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert import HTMLExporter
from tqdm import tqdm

from course import paths


@dataclass(frozen=True)
class Run:
    notebook: nbformat.NotebookNode
    seconds: float
    failure: str | None  # names the cell and its error


def run_lesson(file: Path) -> Run:
    """Run a notebook in its own folder, showing progress. The file itself is not changed.

    The course's own notebooks run in a temporary folder, so that they leave nothing in the package.
    """
    home = file.absolute().parent.resolve()
    is_ours = home.is_relative_to(paths.NOTEBOOKS.resolve())
    notebook = nbformat.read(file, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    for cell in code:  # after a failure, stored outputs must not pass for new ones
        cell.outputs, cell.execution_count = [], None
    failure, start = None, perf_counter()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tqdm(
            total=len(code),
            desc=file.stem,
            file=sys.stdout,
            bar_format="{desc} |{bar:20}| cell {n}/{total}, {elapsed}",
        ) as bar,
    ):
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            coalesce_streams=True,  # keeps only the last frame of a progress bar
            record_timing=False,
            resources={"metadata": {"path": folder if is_ours else str(home)}},
            on_notebook_start=_let_ctrl_c_through,
            on_cell_execute=lambda **_: bar.update(),
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
        )
        try:
            client.execute()
        except (KeyboardInterrupt, asyncio.CancelledError):  # the latter while the kernel starts
            client.shutdown_kernel = "immediate"  # a busy kernel protests at a polite request
            raise KeyboardInterrupt from None
        except (CellExecutionError, DeadKernelError) as error:
            cell = code[bar.n - 1]
            cause = (
                f"{error.ename}: {error.evalue}"
                if isinstance(error, CellExecutionError)
                else "the kernel died, perhaps for lack of memory"
            )
            first_line = cell.source.strip().splitlines()[0]
            failure = f"code cell {bar.n} (id {cell.get('id')}), `{first_line}`\n{cause}"
            failure = re.sub(r"\x1b\[[\d;]*m", "", failure)  # Keras colours its messages
    return Run(notebook, perf_counter() - start, failure)


def _let_ctrl_c_through(**_: object) -> None:
    """nbclient's own answer to Ctrl-C ends in an AssertionError, and not a KeyboardInterrupt."""
    with suppress(NotImplementedError):  # on Windows it sets none
        asyncio.get_running_loop().remove_signal_handler(signal.SIGINT)


def page_names(files: list[Path]) -> dict[str, Path]:
    """A name for each notebook's page: its own, after its folder's if another has the same."""
    stems = Counter(file.stem.casefold() for file in files)  # Windows and macOS ignore case
    pages: dict[str, Path] = {}
    for file in files:
        is_shared = stems[file.stem.casefold()] > 1
        name = f"{file.resolve().parent.name}-{file.stem}" if is_shared else file.stem
        choices = chain([name], (f"{name}-{number}" for number in count(2)))
        taken = {*map(str.casefold, pages)}
        pages[next(each for each in choices if each.casefold() not in taken)] = file
    return pages


def write_html(notebook: nbformat.NotebookNode, file: Path) -> None:
    exporter = HTMLExporter()
    exporter.log.setLevel("ERROR")
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": file.stem}})
    with paths.replacing(file) as stream:
        stream.write(page.encode())
