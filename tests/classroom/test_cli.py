import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest

from course import paths
from course.classroom.running import page_names


def write_notebook(file, *sources):
    cells = [nbformat.v4.new_code_cell(source, id=f"c{i}") for i, source in enumerate(sources)]
    cells[-1].outputs = [nbformat.v4.new_output("stream", text="an old output")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), file)


def test_a_failing_cell_is_named_and_the_other_lessons_still_run(
    course_command, korean_folder, monkeypatch
):
    monkeypatch.setattr(paths, "NOTEBOOKS", korean_folder)
    write_notebook("01_bad.ipynb", "x = 0", "", "1 / x", "print('later')")
    (korean_folder / "02_cut.ipynb").write_text("{")
    monkeypatch.setenv("COURSE_DATA", "02_cut.ipynb")  # relative to where the command is typed
    found = "import os; assert os.path.exists(os.environ['COURSE_DATA'])"
    write_notebook("03_good.ipynb", found, "open('left', 'w'); print(6 * 707, '한글')")
    result = course_command("run", "all")
    assert result.exit_code == 1
    assert "01_bad, code cell 2 (id c2), `1 / x`\nZeroDivisionError" in result.output
    assert "2 of 3 failed: 01_bad, 02_cut" in result.output
    bad, good = sorted((korean_folder / "course-output").iterdir())
    assert f"Open {good}" in result.output
    assert "4242 한글" in good.read_text(encoding="utf-8")
    assert "an old output" not in bad.read_text(encoding="utf-8")
    assert not (korean_folder / "left").exists()
    assert course_command("run", "3").exit_code == 0


def test_a_users_notebooks_run_in_their_own_folders_and_get_a_page_each(course_command):
    for folder in ("a", "b"):
        Path(folder).mkdir()
        Path(folder, "in.txt").write_text(folder)
        code = "text = open('in.txt').read() * 9; print(text); open('out.txt', 'w').write(text)"
        write_notebook(f"{folder}/project.ipynb", code)
    assert course_command("run", "a/project.ipynb", "b/project.ipynb").exit_code == 0
    for folder in ("a", "b"):
        assert Path(folder, "out.txt").read_text() == folder * 9
        assert folder * 9 in Path(f"course-output/{folder}-project.html").read_text("utf-8")


def test_pages_differ_also_where_folders_share_a_name_or_case_is_ignored():
    files = [*map(Path, ["x/a/p.ipynb", "y/a/P.ipynb", "a-p.ipynb", "q.ipynb"])]
    assert list(page_names(files)) == ["a-p", "a-P-2", "a-p-3", "q"]


def test_an_unknown_lesson_lists_the_known_ones(course_command):
    result = course_command("run", "99")
    assert result.exit_code == 2
    assert "Pass all, 01, 02" in result.output


def test_lab_opens_copies_and_never_overwrites_them(course_command, korean_folder, monkeypatch):
    calls = []
    lab = pytest.importorskip("jupyterlab.labapp")
    monkeypatch.setattr(lab.LabApp, "launch_instance", calls.append)
    assert course_command("lab").exit_code == 0
    mine = korean_folder / "my-lessons/01_text_to_numbers.ipynb"
    assert mine.read_bytes() == (paths.NOTEBOOKS / mine.name).read_bytes()
    mine.write_text("my work")
    course_command("lab", "--port=9000")
    assert mine.read_text() == "my work"
    root = f"--ServerApp.root_dir={mine.parent}"
    assert calls == [[root], [root, "--port=9000"]]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_a_run_with_no_traceback(tmp_path):
    for name in ("first", "second"):
        cell = nbformat.v4.new_code_cell(f"open('{name}', 'w'); import time; time.sleep(60)")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    with subprocess.Popen(
        [sys.executable, "-m", "course", "run", "first.ipynb", "second.ipynb"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as running:
        while not (tmp_path / "first").exists() and running.poll() is None:
            time.sleep(0.05)
        running.send_signal(signal.SIGINT)
        assert b"Error" not in running.stderr.read()
    assert running.returncode == 130
    assert not (tmp_path / "second").exists()
