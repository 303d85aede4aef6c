"""Finding the wanted columns in a user's table, and accounting for every row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import multimode

from course.datasets.grids import WORKBOOKS, Grid, Row

# For each argument of a reader: the column that the user named, if any, and its usual names.
Wanted = Mapping[str, tuple[str | None, Sequence[str]]]
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "#DIV/0!"}


class Skipped:
    """The rows or files that a reader left out, by cause."""

    def __init__(self) -> None:
        self.places: dict[str, list[object]] = defaultdict(list)

    def add(self, cause: str, place: object) -> None:
        self.places[cause].append(place)

    def report(self, file: Path) -> dict[str, int]:
        """Print one line for each cause, and return the counts."""
        for cause, places in self.places.items():
            some = ", ".join(map(str, places[:5])) + ", ..." * (len(places) > 5)
            print(f"{file.name}: {cause} left out: {len(places):,} ({some})")
        return {cause: len(places) for cause, places in self.places.items()}


class Table:
    """The `wanted` columns of a file, by name. With `header=False`, its first columns in order."""

    def __init__(
        self, file: Path, readings: list[Grid], asked: Wanted, header: bool | None
    ) -> None:
        self.skipped, self._wanted = Skipped(), list(asked)
        if not all(isinstance(name, str | None) for name, _ in asked.values()):
            raise TypeError(
                "Pass the names of columns as strings, or header=False if they have none."
            )
        wanted = {role: usual if name is None else name for role, (name, usual) in asked.items()}
        found = [(grid, head) for grid in readings if (head := _header(grid, wanted))]
        if header is False:
            found = []
        if len(found) > 1 and file.suffix.lower() in WORKBOOKS:
            names = " and ".join(grid.name for grid, _ in found)
            raise ValueError(f"{names} each hold such a table. Pass sheet=... to choose one.")
        if found:
            self._grid, (self._start, self.names) = max(found, key=lambda each: len(each[1][1]))
            self.columns = [self._column(role, names) for role, names in wanted.items()]
            return
        self._grid, self._start, self.names = max(readings, key=_regularity), 0, []
        self.columns = list(range(len(wanted)))
        named = any(name is not None for name, _ in asked.values())
        if header or (header is None and (named or file.suffix.lower() in (".csv", *WORKBOOKS))):
            raise self.no_header()
        first_cells = [cells[0] for _, cells in self._grid.top[1:] if len(cells) > 2]
        if header is None and first_cells and all(map(str.isdecimal, first_cells)):
            raise self.no_header()  # the first column only numbers the rows

    def no_header(self) -> ValueError:
        rows = [cells for _, cells in self._grid.top if cells]
        if not rows:
            return ValueError(f"{self._grid.name} is empty.")
        first = next((cells for cells in rows if len(cells) > 1), rows[0])
        arguments = ", ".join(f'{role}="..."' for role in self._wanted)
        advice = f"Name them with {arguments}."
        if len(self._wanted) > 1:
            roles = " and ".join(self._wanted)
            advice += f" If the first columns are {roles}, with no names above, pass header=False."
        return ValueError(
            f"{self._grid.name}: no row names the columns that are needed. The table begins "
            f"{[cell[:30] for cell in first]}. {advice}"
        )

    def error(self, number: int, cause: str) -> ValueError:
        return ValueError(f"{self._grid.name}, row {number}: {cause}")

    def _column(self, role: str, names: str | Sequence[str]) -> int:
        matches = _matches(self.names, names)
        if len(matches) > 1:
            listed = " and ".join(repr(self.names[i]) for i in matches)
            raise self.error(self._start, f'{listed} could each be the {role}. Pass {role}="...".')
        return matches[0]

    def rows(self, optional: Sequence[str] = ()) -> Iterator[Row]:
        """Each row below the header: its wanted cells, and one more under an `optional` name."""
        columns = [*self.columns, *_matches(self.names, optional)[:1]]
        width = len(self.names) or max(multimode(_widths(self._grid)), default=0)
        for number, cells in self._grid.rows():
            if number < self._start and cells:
                self.skipped.add("rows above the header", number)
            elif number > self._start and cells and cells == self.names:
                self.skipped.add("repeats of the header", number)
            elif number > self._start:
                if len(cells) > width > 0:
                    usual = "the header names" if self.names else "most rows have"
                    raise self.error(
                        number,
                        f"it has {len(cells)} cells, and {usual} {width}. Put quotes "
                        "around a text that holds the separator, and name every column.",
                    )
                chosen = [cells[i] if i < len(cells) else "" for i in columns]
                if lost := _SPREADSHEET_ERRORS.intersection(chosen):
                    cause = "a spreadsheet took a cell for a formula, and left only"
                    raise self.error(number, f"{cause} {lost.pop()}. Type it again, after a '.")
                yield number, chosen

    def complete_rows(self) -> list[Row]:
        """The rows that have something in each wanted column. The others are counted."""
        kept = []
        for number, cells in self.rows():
            if all(cells):
                kept.append((number, cells))
            elif any(cells):
                self.skipped.add(f"rows with no {self._wanted[cells.index('')]}", number)
            else:
                self.skipped.add("empty rows", number)
        if not kept:
            raise ValueError(f"{self._grid.name} has no row with {' and '.join(self._wanted)}.")
        return kept


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _matches(cells: list[str], names: str | Sequence[str]) -> list[int]:
    keys = {_key(name) for name in ([names] if isinstance(names, str) else names)}
    return [i for i, cell in enumerate(cells) if _key(cell) in keys]


def _header(grid: Grid, wanted: Mapping[str, str | Sequence[str]]) -> Row | None:
    complete = (
        row for row in grid.top if all(_matches(row[1], names) for names in wanted.values())
    )
    return max(complete, key=lambda row: len(row[1]), default=None)  # a title has fewer cells


def _regularity(grid: Grid) -> float:
    """How many of the top rows have the commonest number of cells, if that is over one."""
    return max(map(_widths(grid).count, _widths(grid)), default=0)


def _widths(grid: Grid) -> list[int]:
    return [len(cells) for _, cells in grid.top if len(cells) > 1]
