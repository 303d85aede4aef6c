"""The site: `sphinx-build -c docs . site/html`, in the project's folder. No notebook is run."""

import shutil
from pathlib import Path
from typing import Any

project = html_title = "A course on recurrent networks"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "notebooks/[0-9]*.ipynb"]

html_theme = "furo"
html_show_copyright = html_copy_source = False
html_static_path, html_css_files = ["site.css"], ["site.css"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "off"
# A widget needs a running kernel, so the site leaves it out.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

default_role = "code"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"

CONTENTS = """
```{toctree}
:hidden:
:glob:
:caption: Lessons
notebooks/*
```
```{toctree}
:hidden:
:glob:
:caption: Manual
docs/*
CHANGELOG
```
"""


def setup(app: Any) -> None:
    """The README is the front page. Its navigation is added here, where GitHub won't show it."""

    def add_contents(_app: Any, name: str, source: list[str]) -> None:
        source[0] += CONTENTS * (name == root_doc)

    def copy_front_page(_app: Any, error: Exception | None) -> None:
        if not error:
            shutil.copyfile(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))

    app.connect("source-read", add_contents)
    app.connect("build-finished", copy_front_page)
