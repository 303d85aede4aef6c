"""Run benchmarks, keep their figures in data/recorded, and write docs/results.md from those."""

import argparse
import importlib
import json
import os

from benchmarks.harness import record
from course import paths

NAMES = (
    "textbook",
    "recall",
    "ingredients",
    "classifiers",
    "fields",
    "shipped_korean",
    "shipped_english",
    "tagger",
    "vectors",
    "shipped_vectors",
    "transfer",
    "bias",
    "translator",
    "copying",
    "multi30k",
    "search",
    "encoding",
    "fit_speed",
    "planner",
    "pytorch",
    "translator_speed",
    "whole_reviews",
    "recipe",
    "scoring",
    "sizes",
    "memory",
    "latency",
    "scaling",
    "classroom",
    "lessons",
)

PREFACE = """# Results

`python -m benchmarks` writes this page; `python -m benchmarks NAME` renews one section. Install
`".[benchmark]"` first, and leave the machine idle. Times are medians of three rounds, in which
each contender runs in turn in a fresh process, unless a section says otherwise. They include
tracing and compiling, and leave out imports. Nothing here was measured on a GPU.
"""


def section(name: str) -> str:
    """A benchmark's docstring, which states its method, over its recorded table."""
    title, method = str(importlib.import_module(f"benchmarks.{name}").__doc__).split("\n", 1)
    content = json.loads((paths.DATA / "recorded" / f"{name}.json").read_text(encoding="utf-8"))
    heading = list(content["rows"][0])
    table = [heading, ["---"] * len(heading), *(row.values() for row in content["rows"])]
    lines = "\n".join(f"| {' | '.join(map(str, row))} |" for row in table)
    source = f"`python -m benchmarks {name}`: {content['machine']}."
    return f"## {title.removesuffix('.')}\n{method}\n{lines}\n\n{source}\n"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)} (default: each)"
    )
    parser.add_argument("--page-only", action="store_true", help="measure nothing")
    options = parser.parse_args()
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    for name in () if options.page_only else options.names or NAMES:
        record(name, importlib.import_module(f"benchmarks.{name}").measure())
    recorded = [name for name in NAMES if (paths.DATA / "recorded" / f"{name}.json").exists()]
    page = "\n".join([PREFACE, *map(section, recorded)])
    (paths.DATA.parent / "docs" / "results.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
