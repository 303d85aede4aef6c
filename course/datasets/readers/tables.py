"""Reading the wanted columns of a user's table, and accounting for every row."""

import re
from collections import defaultdict
from collections.abc import Iterator

from course.arguments import require_one_of
from course.datasets.kinds.rows import Data
from course.datasets.readers.decoding import DROP_ROWS, OTHER_WAY, clean
from course.datasets.readers.formats import Opened
from course.datasets.readers.grids import Grid, Row, brief, tidy
from course.datasets.readers.headers import by_name, find_headers
from course.datasets.readers.positions import are_positions, by_position
from course.datasets.readers.request import Request

Skipped = defaultdict[str, list[object]]  # the rows or files that a reader left out, by cause
LIST = re.compile(r"""\[\s*(['"]).*['"]\s*\]""", re.DOTALL)  # as pandas writes one in a cell
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "#DIV/0!"}


class Table:
    """The grid that has the columns that a reader needs, their positions, and their rows.

    `extra` says what to do with a row's surplus cells.
    """

    def __init__(self, data: Opened, request: Request, extra: str | None) -> None:
        self.skipped, self._roles, self._extra = Skipped(list), [*request.roles.names], extra
        # Of two sentences, either could have been cut, so there is no telling what to join.
        self._cures = {"ignore": "to leave the last cells out"}
        if "source" not in self._roles:
            self._cures["join"] = f"if they are all part of the {self._roles[0]}"
        require_one_of([None, *self._cures], extra=extra)
        if request.header is False and request.names and data.grids[0].names is None:
            raise ValueError("With header=False, columns have no names. Pass positions, from 0.")

        may_have_names = request.header is not False or request.names
        if may_have_names and (found := find_headers(data.grids, request)):
            _require_one_sheet([each.grid for each in found])
            # Under a wrong separator, "text,," is one cell that still passes for a name.
            best = max(found, key=lambda each: (len(each.names), -len("".join(each.names))))
            self.columns = by_name(best, request)
        else:
            _require_one_sheet([grid for grid in data.grids if grid.width > 1])
            best, self.columns = by_position(data, request)
        self.grid, self.names, self._header_row = best
        self._width = len(self.names) or self.grid.width
        self._check_columns(request)

    def _check_columns(self, request: Request) -> None:
        grid, names = self.grid, self.names
        for role, position in zip(self._roles, self.columns, strict=True):
            if not 0 <= position < self._width or self.columns.count(position) > 1:
                raise ValueError(
                    f"{grid.name}: the {role} cannot be column {position}. Pass a column of its "
                    f"own for each of {' and '.join(self._roles)}, from 0 to {self._width - 1}: "
                    f"{brief(names or grid.below_titles()[0][1])}."
                )
            is_also_a_name = role in request.positions and str(position) in (grid.names or [])
            if is_also_a_name and not are_positions(names):
                raise ValueError(
                    f"{grid.name} has the columns {brief(names)}, so {role}={position} could be a "
                    f'name or a position. Pass the name as a string: {role}="{position}".'
                )

    def error(self, number: int, cause: str) -> ValueError:
        return ValueError(f"{self.grid.name}, row {number}: {cause}")

    def rows(self, *, keep_spaces: bool = False) -> Iterator[Row]:
        """The wanted cells of each row below the header. `keep_spaces` keeps a first cell " "."""
        columns, header = self.columns, None
        if self._header_row:
            header = [self.names[i] for i in columns]
            for number, cells in self.grid.rows:
                if number >= self._header_row:
                    break
                if tidy(cells):
                    self.skipped["rows above the header"].append(number)
        for number, cells in self.grid.rows:
            if len(cells) != self._width:
                cells = self._fitted(number, cells)
            chosen = [clean(cells[i]) for i in columns]
            if chosen == header and tidy(cells) == self.names:
                self.skipped["repeats of the header"].append(number)
                continue
            if not _SPREADSHEET_ERRORS.isdisjoint(chosen):
                raise self.error(
                    number,
                    "a spreadsheet took a cell for a formula, and left only "
                    f"{_SPREADSHEET_ERRORS.intersection(chosen).pop()}. Type it again, after a '. "
                    + DROP_ROWS,
                )
            if keep_spaces and not chosen[0] and chosen[1] and cells[columns[0]]:
                chosen[0] = " "
            yield number, chosen

    def _fitted(self, number: int, cells: list[str]) -> list[str]:
        """The row with as many cells as the table is wide."""
        width = self._width
        surplus = len(tidy(cells[width:]))
        if surplus and self._extra is None:
            usual = "the header names" if self.names else "most rows have"
            cures = ", or ".join(f'extra="{cure}" {when}' for cure, when in self._cures.items())
            raise self.error(
                number,
                f"it has {width + surplus} cells, and {usual} {width}. Put quotes around a text "
                f"that holds the separator. Or pass {cures}. {OTHER_WAY}",
            )
        if surplus and self._extra == "join":
            text = slice(self.columns[0], self.columns[0] + surplus + 1)
            cells[text] = [(self.grid.separator or ",").join(cells[text])]
        return cells[:width] + [""] * (width - len(cells))

    def complete_columns(self) -> tuple[list[int], list[list[str]]]:
        """The numbers and the columns of the rows that lack nothing. The others are counted."""
        numbers, kept = [], []
        for number, cells in self.rows():
            if all(cells):
                numbers.append(number)
                kept += cells  # a list for each row would keep the garbage collector busy
            else:
                lack = f"rows with no {self._roles[cells.index('')]}"
                self.skipped[lack if any(cells) else "empty rows"].append(number)
        if not kept:
            raise ValueError(f"{self.grid.name} has no row with {' and '.join(self._roles)}.")
        columns = [kept[i :: len(self._roles)] for i in range(len(self._roles))]
        for role, cells in zip(self._roles, columns, strict=True):
            if all(map(LIST.fullmatch, cells)):
                cause = f"the {role} is a list, {cells[0][:40]}. Pass one string in each cell."
                raise self.error(numbers[0], cause)
        return numbers, columns


def _require_one_sheet(grids: list[Grid]) -> None:
    if len(names := dict.fromkeys(grid.name for grid in grids)) > 1:
        raise ValueError(f"{' and '.join(names)} each hold a table. Pass sheet=... to choose one.")


def reported(data: Data, skipped: Skipped) -> Data:
    """Print one line for each cause, and keep the counts in `data.skipped`."""
    data.skipped = {cause: len(places) for cause, places in skipped.items() if places}
    for cause, count in data.skipped.items():
        some = ", ".join(map(str, skipped[cause][:5])) + ", ..." * (count > 5)
        print(f"{data.name}: {cause} left out: {count:,} ({some})")
    return data
