"""Build notebooks/ from lessons/. Only a lesson whose code has changed is run."""

import argparse
import sys
from pathlib import Path

from course import paths
from course.classroom.cli import anchor_data_folder
from tools.notebooks import building, editions
from tools.notebooks.source import LessonError, read_draft


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.notebooks", description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="NN", help="their numbers (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only say what is out of date")
    mode.add_argument("--run", action="store_true", help="run them even if nothing has changed")
    mode.add_argument("--translate", metavar="LANGUAGE", help="start or renew LANGUAGE.po")
    options = parser.parse_args()
    anchor_data_folder()

    folders = sorted(file.parent for file in paths.LESSONS.glob("*/lesson.py"))
    by_number = {folder.name[:2]: folder for folder in folders}
    for folder in folders:
        if not folder.match("[0-9][0-9]_*") or by_number[folder.name[:2]] != folder:
            parser.error(f"name lessons/{folder.name} NN_title, with a number of its own")
    if unknown := [name for name in options.lessons if name.zfill(2) not in by_number]:
        parser.error(f"there is no lessons/{unknown[0].zfill(2)}_*/lesson.py")

    faults = [] if options.lessons else _without_source(folders)
    for folder in [by_number[name.zfill(2)] for name in options.lessons] or folders:
        for language in [options.translate] if options.translate else _languages(folder):
            try:
                found = _serve(folder, language, options)
            except LessonError as error:
                found = [str(error)]
            faults += [f"{folder.name} ({language}): {fault}" for fault in found]
    print("\n".join(faults) or "Done.")
    return int(bool(faults))


def _serve(folder: Path, language: str, options: argparse.Namespace) -> list[str]:
    if not options.translate:
        return building.build(folder, language, options.check, options.run)
    content = editions.renewed(read_draft(folder), catalogue := folder / f"{language}.po")
    with paths.replacing(catalogue) as stream:
        stream.write(content)
    return []


def _languages(folder: Path) -> list[str]:
    return ["en", *sorted(file.stem for file in folder.glob("*.po"))]


def _without_source(folders: list[Path]) -> list[str]:
    built = {building.notebook_file(each, code) for each in folders for code in _languages(each)}
    built |= set(map(building.solutions_file, folders))
    patterns = "[0-9][0-9]_*.ipynb", "[!.]*/[0-9][0-9]_*.ipynb", "solutions/lesson_*.py"
    found = {file for pattern in patterns for file in paths.NOTEBOOKS.glob(pattern)}
    names = sorted(file.relative_to(paths.NOTEBOOKS).as_posix() for file in found - built)
    return [f"notebooks/{name} has no source in lessons/. Delete it, or add one." for name in names]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("\nStopped. The lessons that had finished are stored.")
