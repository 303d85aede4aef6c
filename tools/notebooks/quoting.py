"""Numbers in the prose: filling them in from a run, and testing what the prose says of them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from nbformat import NotebookNode

from tools.notebooks.source import code_cells

QUOTE = re.compile(r"\{\{ (.+?) \}\}")  # the spaces tell it from LaTeX
FIGURE = re.compile(r"(?<![\w.,])\d+(?:[.,]\d{2,})+(?!\w)")  # such as 0.78 or 12,500


def filled(prose: str, values: Mapping[str, Any], faults: list[str]) -> str:
    """Each {{ value:format }} is worked out as in an f-string. One that fails is left as it is."""

    def fill(quote: re.Match[str]) -> str:
        try:
            return re.sub(r"^-(?=\d)", "−", eval(f'f"""{{{quote[1]}}}"""', dict(values)))
        except Exception as error:
            faults.append(f"{quote[0]} cannot be filled in: {error}")
            return quote[0]

    outside_formulas = re.sub(r"(?s)\$\$.+?\$\$|\$.+?\$|`.+?`", "", QUOTE.sub("", prose))
    for cramped in re.findall(r"\{\{.*?\}\}", outside_formulas):
        faults.append(f"{cramped} needs a space inside its braces, at both ends.")
    return QUOTE.sub(fill, prose)


def broken_claims(claims: list[str], values: Mapping[str, Any]) -> Iterator[str]:
    for claim in claims:
        try:
            if not eval(claim, dict(values)):
                used = {name: values[name] for name in re.findall(r"\w+", claim) if name in values}
                yield f"The prose relies on `{claim}`, but the run gave {used}."
        except Exception as error:
            yield f"The claim `{claim}` cannot be tested: {error}"


def typed_results(draft: NotebookNode, run: NotebookNode) -> Iterator[str]:
    """Figures in the prose that the run prints, and that the code does not set."""
    outputs = (each for cell in code_cells(run) for each in cell.outputs)
    printed = (each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
    code = " ".join(cell.source for cell in code_cells(run)).replace("_", ",")
    results = set(FIGURE.findall(" ".join(printed))) - set(FIGURE.findall(code))
    for cell in draft.cells:
        typed = FIGURE.findall(QUOTE.sub("", cell.source)) if cell.cell_type == "markdown" else []
        for figure in sorted(results.intersection(typed)):
            yield (
                f"{figure} in {cell.id} looks like a result. Quote it from the run, or write "
                f'{{{{ "{figure}" }}}} if no run can change it.'
            )
