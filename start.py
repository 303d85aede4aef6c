"""Run the course from a fresh clone, with nothing installed but Python.

python start.py run 06     run a lesson and write it as a web page
python start.py lab        open the lessons in JupyterLab
python start.py test       run the tests; further arguments go to pytest

The first call installs everything into the folder .venv, beside this file.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    """Make the virtual environment, unless it already matches the requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / "installed-from"
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", ".[lab,test]"]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("The install failed. Mend the cause above, then run this command again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036 (this file has to run on older ones to say so)
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    install()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command, to stop in its way
    if arguments[0] == "test":
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
        return subprocess.call(command, cwd=ROOT, env=os.environ | {"COURSE_QUICK": "1"})
    return subprocess.call([str(PYTHON), "-m", "course", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
