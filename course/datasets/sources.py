"""Pinned downloads: a file is used only if its bytes are the ones that the course was made with."""

import os
import shutil
import tomllib
from pathlib import Path

import pooch

from course import paths

SOURCES = tomllib.loads((paths.DATA / "sources.toml").read_text(encoding="utf-8"))


class DataUnavailableError(OSError):
    """A corpus is neither on this computer nor to be had from its address."""


def fetch(name: str, cache: Path | None = None) -> Path:
    """The file `name` of `data/sources.toml`: from COURSE_DATA, the `cache`, or its address."""
    url, sha256 = SOURCES[name]["url"], SOURCES[name]["sha256"]
    folder = os.environ.get("COURSE_DATA")
    if folder and (local := Path(folder).expanduser() / name).is_file():
        if pooch.file_hash(str(local)) != sha256:
            raise DataUnavailableError(
                f"{local} in COURSE_DATA is not the expected file: its SHA-256 differs. "
                f"Replace it with a fresh copy from {url}"
            )
        return local
    pooch.get_logger().setLevel("WARNING")
    file = Path(cache or pooch.os_cache("rnn-course")) / name
    try:
        return Path(pooch.retrieve(url, sha256, file.name, file.parent))
    except (OSError, ValueError) as error:  # pooch raises ValueError for a wrong hash
        raise DataUnavailableError(
            f"Could not get {name} from {url}\nCause: {error}\nDownload it elsewhere, save it as "
            f"{name} inside a folder, and set COURSE_DATA to that folder."
        ) from error


def fetch_or_excuse(name: str, stand_in: bool) -> Path | None:
    """`fetch(name)`. If that fails and the caller has a generated `stand_in`, a notice and None."""
    try:
        return fetch(name)
    except DataUnavailableError as error:
        if not stand_in:
            raise
        print(
            f"{error}\n\nNOTICE: going on with generated data. It is far easier than real text, "
            "so the scores below will not match the prose."
        )
        return None


def fetch_into(name: str, folder: Path) -> None:
    """Put the file `name` where COURSE_DATA=`folder` will find it."""
    file = fetch(name, folder)
    if file.resolve() != (folder / name).resolve():  # it was in COURSE_DATA
        with file.open("rb") as original, paths.replacing(folder / name) as duplicate:
            shutil.copyfileobj(original, duplicate)
