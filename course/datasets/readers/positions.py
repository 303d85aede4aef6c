"""Finding a table's wanted columns where no row has their names: as given, or by their look."""

import re
from collections.abc import Sequence

from course.datasets.readers.formats import Opened
from course.datasets.readers.grids import Grid, brief
from course.datasets.readers.headers import Header, matches
from course.datasets.readers.labels import NUMBER
from course.datasets.readers.request import Request
from course.datasets.readers.roles import ENTITY_TAG, LANGUAGES, TEXT, Columns, Roles

_NAME = re.compile(r"([\w/#-]+( [\w/#-]+)?)?")
_DATA = re.compile(rf"{NUMBER.pattern}|{ENTITY_TAG.pattern}|.*[.!。]")  # what no column is called


def by_position(data: Opened, request: Request) -> tuple[Header, list[int]]:
    """The header, and the position of each role's column. In doubt, an error shows a call."""
    roles, header = request.roles, request.header
    grid = max(data.grids, key=lambda grid: (grid.regularity, bool(grid.top)))
    if not grid.top:
        raise ValueError(f"{grid.name} is empty.")
    (number, first), *rest = grid.below_titles()
    width = len(grid.names) if grid.names else grid.width
    if width < len(roles.names):
        raise ValueError(
            f"{grid.name} has no columns for {' and '.join(roles.names)}: it begins "
            f"{brief(first)}. {roles.advice}{data.other_way}".strip()
        )
    rows = [first, *(cells for _, cells in rest if cells != first)]  # a header may be repeated
    rows = [(cells + [""] * width)[:width] for cells in rows]
    columns = [*zip(*rows, strict=True)]

    is_spreadsheet = data.text is None or data.suffix == ".csv"  # these usually have a header
    may_be_prose = grid.separator == "," or (grid.separator == ";" and grid.regularity < 0.9)
    is_bare = roles.often_bare and not is_spreadsheet and not may_be_prose
    has_names = _has_names(grid, columns, roles, is_bare) if header is None else header

    guess, is_sure = roles.guess(columns)
    chosen = [request.positions.get(role, i) for role, i in zip(roles.names, guess, strict=True)]
    may_guess = has_names is False and (header is False or is_bare or grid.names is not None)
    if has_names is None or request.names or (request.wanted and not (may_guess and is_sure)):
        not_found = " and ".join(map(repr, request.names.values()))
        rows = [grid.names, *rows] if grid.names else rows
        raise ValueError(
            f"{grid.name}: {f'no row names the columns {not_found}, so ' * bool(not_found)}"
            f"it is not clear which column is the {' and which the '.join(roles.names)}. The "
            f"columns begin {' and '.join(map(brief, rows[:2]))}. Pass their names, or their "
            f"positions from 0, such as {_likeliest_call(rows[0], roles, chosen, has_names)}. "
            f"{roles.advice * (not is_spreadsheet and not has_names)}{data.other_way}".strip()
        )
    if has_names and grid.names is None:
        return Header(grid, first, number), chosen
    return Header(grid, grid.names or []), chosen


def _has_names(grid: Grid, columns: Columns, roles: Roles, is_bare: bool) -> bool | None:
    """Whether the columns have names on top, or None if their first cells could be either."""
    if grid.names is not None:
        return not are_positions(grid.names)
    first = [cells[0] for cells in columns]
    if any(map(_DATA.fullmatch, first)):
        return False
    are_short = all(map(_NAME.fullmatch, first))
    stands_out = are_short and any(map(_stands_out, columns))
    if any(top and top in below for top, *below in columns):  # as labels and tags do
        return None if stands_out else False  # but "spam" is also the name of its column
    usual = [name for names in (*roles.names.values(), TEXT, LANGUAGES) for name in names]
    known = sum(bool(matches(re.findall(r"[^\W\d_]{2,}", cell), usual)) for cell in first)
    if not are_short:
        return None if known > 1 or not is_bare else False
    if known > 1 or any(below and all(map(NUMBER.fullmatch, below)) for _, *below in columns):
        return True
    return None if known or stands_out or not is_bare else False


def are_positions(names: list[str]) -> bool:
    """Whether these are what pandas calls columns that have no names."""
    return names == [*map(str, range(len(names)))]


def _stands_out(cells: Sequence[str]) -> bool:
    """Whether the first cell is a plain word above sentences or tags."""
    top, *below = (bool(" " in cell or cell.isupper() or _DATA.fullmatch(cell)) for cell in cells)
    return not top and sum(below) > len(below) / 2


def _likeliest_call(
    first: list[str], roles: Roles, chosen: list[int], has_names: bool | None
) -> str:
    """The arguments that would read the `chosen` columns, or those that have a usual name."""

    def call(values: Sequence[object]) -> str:
        return ", ".join(f"{role}={value}" for role, value in zip(roles.names, values, strict=True))

    names = []
    for i, usual in zip(chosen, roles.names.values(), strict=True):
        if (found := matches(first, usual)) and i not in found:
            i = found[0]
        if 0 <= i < len(first) and first[i]:
            names.append(f'"{first[i]}"')
    named = call(names) if len(set(names)) == len(chosen) else f"{call(chosen)}, header=True"
    bare = f"{call(chosen)}, header=False"
    if has_names is None:
        return f"{named} if the first row holds names, or {bare} if it is data"
    return named if has_names else bare
