"""A count that remembers its arithmetic, and shows it as text or as a notebook table."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import prod

Row = tuple[str, str, str]  # what, arithmetic, number


class _Shown:
    heading: Row

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def __repr__(self) -> str:
        rows = [self.heading, *self.rows()]
        left, middle, right = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join(f"{a:<{left}}   {b:<{middle}}   {c:>{right}}" for a, b, c in rows)

    def _repr_html_(self) -> str:
        def line(row: Row, tag: str) -> str:
            cells = zip(row, ("left", "left", "right"), strict=True)
            shown = (f'<{tag} style="text-align:{side}">{escape(s)}</{tag}>' for s, side in cells)
            return f"<tr>{''.join(shown)}</tr>"

        *body, total = self.rows()
        lines = "".join([*(line(row, "td") for row in body), line(total, "th")])
        return f"<table><thead>{line(self.heading, 'th')}</thead><tbody>{lines}</tbody></table>"


@dataclass(frozen=True, repr=False)
class Count(_Shown):
    """One layer's parameters. `terms` gives each group's factors; None if the layer is unknown."""

    layer: str
    terms: dict[str, tuple[int, ...]] | None
    outputs: int = 0  # what the next layer reads at each step

    @property
    def total(self) -> int | None:
        return None if self.terms is None else sum(map(prod, self.terms.values()))

    @property
    def arithmetic(self) -> str:
        if self.terms is None:
            return "unknown layer: no formula for it"
        return " + ".join(map(_product, self.terms.values())) or "no weights"

    @property
    def heading(self) -> Row:  # type: ignore[override]
        return self.layer, "arithmetic", "parameters"

    def rows(self) -> list[Row]:
        terms = (self.terms or {}).items()
        parts = [(name, _product(factors), _number(prod(factors))) for name, factors in terms]
        return [*parts, ("total", "" if parts else self.arithmetic, _number(self.total))]


@dataclass(frozen=True, repr=False)
class Table(_Shown):
    """Several layers' parameters. With an unknown layer among them, `total` is None."""

    layers: Sequence[Count]
    heading = ("layer", "arithmetic", "parameters")

    @property
    def total(self) -> int | None:
        known = [layer.total for layer in self.layers if layer.total is not None]
        return sum(known) if len(known) == len(self.layers) else None

    def rows(self) -> list[Row]:
        parts = [(count.layer, count.arithmetic, _number(count.total)) for count in self.layers]
        return [*parts, ("total", "", _number(self.total))]


def _product(factors: tuple[int, ...]) -> str:
    return "×".join(map(str, factors))


def _number(value: int | None) -> str:
    return "unknown" if value is None else f"{value:,}"
