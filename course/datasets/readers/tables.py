"""Reading the wanted columns of a user's table, and accounting for every row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from course.arguments import require_one_of
from course.datasets.readers.decoding import OTHER_WAY, clean
from course.datasets.readers.grids import Row, tidy
from course.datasets.readers.layouts import Asked, find_layout, matches
from course.datasets.readers.opening import Opened
from course.datasets.readers.roles import Roles

LIST = re.compile(r"""\[\s*(['"]).*['"]\s*\]""", re.DOTALL)  # as pandas writes one in a cell
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "#DIV/0!"}


class Skipped:
    """The rows or files that a reader left out, by cause."""

    def __init__(self) -> None:
        self.places: dict[str, list[object]] = defaultdict(list)

    def add(self, cause: str, place: object) -> None:
        self.places[cause].append(place)

    def report(self, name: str) -> dict[str, int]:
        """Print one line for each cause, and return the counts."""
        for cause, places in self.places.items():
            some = ", ".join(map(str, places[:5])) + ", ..." * (len(places) > 5)
            print(f"{name}: {cause} left out: {len(places):,} ({some})")
        return {cause: len(places) for cause, places in self.places.items()}


class Table:
    """The columns that a reader needs. `extra` says what to do with a row's surplus cells."""

    def __init__(
        self, data: Opened, roles: Roles, asked: Asked, header: bool | None, extra: str | None
    ) -> None:
        self.skipped, self._roles, self._extra = Skipped(), list(asked), extra
        # Of two sentences, either could have been cut, so there is no telling what to join.
        self._cures = {"ignore": "to leave the last cells out"}
        if "source" not in asked:
            self._cures["join"] = f"if they are all part of the {self._roles[0]}"
        require_one_of([None, *self._cures], extra=extra)
        self.grid, self.names, self._header_row, self.columns = find_layout(
            data, roles, asked, header
        )

    def error(self, number: int, cause: str) -> ValueError:
        return ValueError(f"{self.grid.name}, row {number}: {cause}")

    def optional(self, names: Sequence[str]) -> list[int]:
        """The position of one more column with one of these names, if there is any."""
        return [i for i in matches(self.names, names) if i not in self.columns][:1]

    def rows(self, more: Sequence[int] = (), *, keep_spaces: bool = False) -> Iterator[Row]:
        """The wanted cells of each row below the header. `keep_spaces` keeps a first cell " "."""
        columns, width = [*self.columns, *more], len(self.names) or self.grid.width
        rows, header = iter(self.grid.rows()), None
        if self._header_row is not None:
            header = [self.names[i] for i in columns]
            for number, cells in rows:
                if number >= self._header_row:
                    break
                if tidy(cells):
                    self.skipped.add("rows above the header", number)
        for number, cells in rows:
            if len(cells) != width:
                cells = self._fitted(number, cells, width)
            chosen = [clean(cells[i]) for i in columns]
            if chosen == header and tidy(cells) == self.names:
                self.skipped.add("repeats of the header", number)
                continue
            if not _SPREADSHEET_ERRORS.isdisjoint(chosen):
                raise self.error(
                    number,
                    "a spreadsheet took a cell for a formula, and left only "
                    f"{_SPREADSHEET_ERRORS.intersection(chosen).pop()}. Type it again, after a '. "
                    "Or read the data with pandas, drop such rows, and pass the DataFrame.",
                )
            if keep_spaces and not chosen[0] and chosen[1] and cells[columns[0]]:
                chosen[0] = " "
            yield number, chosen

    def _fitted(self, number: int, cells: list[str], width: int) -> list[str]:
        """The row with exactly `width` cells."""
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
                kept += cells
            elif any(cells):
                self.skipped.add(f"rows with no {self._roles[cells.index('')]}", number)
            else:
                self.skipped.add("empty rows", number)
        if not kept:
            raise ValueError(f"{self.grid.name} has no row with {' and '.join(self._roles)}.")
        columns = [kept[i :: len(self._roles)] for i in range(len(self._roles))]
        for role, cells in zip(self._roles, columns, strict=True):
            if all(map(LIST.fullmatch, cells)):
                raise self.error(
                    numbers[0],
                    f"the {role} is a list, {cells[0][:40]}. Pass one string in each cell.",
                )
        return numbers, columns
