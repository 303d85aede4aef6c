"""Finding the header and the wanted columns of a table. What stays in doubt is refused."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import NamedTuple

from course.datasets.readers.grids import Grid, Row
from course.datasets.readers.labels import NUMBER
from course.datasets.readers.opening import Opened
from course.datasets.readers.roles import ENTITY_TAG, LANGUAGES, TEXT, Columns, Roles

Column = str | int | None  # a name, a position from 0, or None for the usual one
Asked = Mapping[str, Column]
_NAME = re.compile(r"([\w/#-]+( [\w/#-]+)?)?")
_DATA = re.compile(rf"{NUMBER.pattern}|{ENTITY_TAG.pattern}|.*[.!。]")  # what no column is called


class Layout(NamedTuple):
    grid: Grid
    names: list[str]  # empty if there are none
    header_row: int | None
    columns: list[int]  # one for each role


def find_layout(data: Opened, roles: Roles, asked: Asked, header: bool | None) -> Layout:
    """By the names of the columns if possible, and else by their positions."""
    for role, column in asked.items():
        if isinstance(column, bool) or not isinstance(column, str | Integral | None):
            raise TypeError(
                f"{role} is a {type(column).__name__}. Pass a column's name or position."
            )
    if not isinstance(header, bool | None):  # to pandas, 0 means True
        raise TypeError(f"header is {header!r}. Pass True if the first row holds names, or False.")
    by_name = any(isinstance(column, str) for column in asked.values())
    if header is False and by_name and data.grids[0].names is None:
        raise ValueError("With header=False, columns have no names. Pass positions, from 0.")
    found = [] if header is False and not by_name else headers(data, roles, asked)
    if found:
        _require_one_sheet([grid for grid, _ in found])
        # Under a wrong separator, "text,," is one cell that still passes for a name.
        grid, (number, names) = max(found, key=lambda f: (len(f[1][1]), -len("".join(f[1][1]))))
        columns = [_position(grid, (number, names), role, asked[role], roles) for role in asked]
        layout = Layout(grid, names, number if grid.names is None else None, columns)
    else:
        _require_one_sheet([grid for grid in data.grids if grid.width > 1])
        layout = _by_position(data, roles, asked, header)
    _require_columns(layout, asked)
    return layout


def matches(names: Sequence[str], wanted: str | Sequence[str]) -> list[int]:
    """Where `wanted` stands among `names`, as it is or else in any case and spacing."""
    if wanted in names:
        return [i for i, name in enumerate(names) if name == wanted]
    keys = set(map(_key, [wanted] if isinstance(wanted, str) else wanted)) - {""}
    return [i for i, name in enumerate(names) if _key(name) in keys]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def headers(data: Opened, roles: Roles, asked: Asked) -> list[tuple[Grid, Row]]:
    """Each grid that has a row with all the wanted names, and that row."""
    wanted = [
        roles.names[role] if column is None else column
        for role, column in asked.items()
        if isinstance(column, str | None)
    ]
    found = []
    for grid in data.grids if wanted else []:
        rows = grid.top if grid.names is None else [(0, grid.names)]
        named = [row for row in rows if all(matches(row[1], names) for names in wanted)]
        best = max(named, key=lambda row: len(row[1]), default=None)  # a title has fewer cells
        if best and (str in map(type, wanted) or _stands_on_top(best, rows, len(wanted))):
            found.append((grid, best))
    return found


def _stands_on_top(row: Row, rows: list[Row], known_names: int) -> bool:
    """Whether only titles are above `row`. If not, it is data that happens to say "Review"."""
    number, names = row
    above = [(n, cells) for n, cells in rows if n < number]
    if known_names == 1 and number and any(map(NUMBER.fullmatch, names[:1])):
        return False
    if all(_filled(cells) < _filled(names) for _, cells in above):
        return True
    is_set_apart = above[-1][0] < number - 1
    return is_set_apart and (known_names > 1 or len(above) == len(names) == 1)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _position(grid: Grid, header: Row, role: str, column: Column, roles: Roles) -> int:
    if not isinstance(column, str | None):
        return int(column)
    number, names = header
    first, *others = found = matches(names, roles.names[role] if column is None else column)
    if others:
        raise ValueError(
            f"{grid.name}{f', row {number}' * (grid.names is None)}: "
            f"{' and '.join(repr(names[i]) for i in found)} could each be the {role}. "
            f'Pass {role}="{names[first]}" or another name, or a position, such as {role}={first}.'
        )
    return first


def _require_one_sheet(grids: list[Grid]) -> None:
    if len(names := dict.fromkeys(grid.name for grid in grids)) > 1:
        raise ValueError(f"{' and '.join(names)} each hold a table. Pass sheet=... to choose one.")


def _require_columns(layout: Layout, asked: Asked) -> None:
    grid, names, _, columns = layout
    begin = names or _table_rows(grid)[0][1]
    width = len(names) or grid.width
    for (role, column), position in zip(asked.items(), columns, strict=True):
        if not 0 <= position < width or columns.count(position) > 1:
            raise ValueError(
                f"{grid.name}: the {role} cannot be column {position}. Pass a column of its own "
                f"for each of {' and '.join(asked)}, from 0 to {width - 1}: {_brief(begin)}."
            )
        if grid.names and isinstance(column, Integral) and str(column) in names != _numbers(names):
            raise ValueError(
                f"{grid.name} has the columns {_brief(names)}, so {role}={column} could be a name "
                f'or a position. Pass the name as a string: {role}="{column}".'
            )


def _numbers(names: list[str]) -> list[str]:
    """What pandas calls these columns if they have no names."""
    return [*map(str, range(len(names)))]


def _table_rows(grid: Grid) -> list[Row]:
    """The top rows without titles."""
    return [row for row in grid.top if _filled(row[1]) >= min(2, grid.width)] or grid.top


def _by_position(data: Opened, roles: Roles, asked: Asked, header: bool | None) -> Layout:
    grid = max(data.grids, key=lambda grid: (grid.regularity, bool(grid.top)))
    if not grid.top:
        raise ValueError(f"{grid.name} is empty.")
    (number, first), *rest = _table_rows(grid)
    width = len(grid.names) if grid.names else grid.width
    if width < len(asked):
        raise ValueError(
            f"{grid.name} has no columns for {' and '.join(asked)}: it begins {_brief(first)}. "
            f"{roles.advice}{data.other_way}".strip()
        )
    rows = [first, *(cells for _, cells in rest if cells != first)]  # a header may be repeated
    columns = [[cells[i] if i < len(cells) else "" for cells in rows] for i in range(width)]
    may_be_prose = grid.separator == "," or (grid.separator == ";" and grid.regularity < 0.9)
    is_bare = roles.often_bare and not data.is_spreadsheet and not may_be_prose
    has_names = _has_names(grid, columns, roles, is_bare) if header is None else header
    guess, is_sure = roles.guess(columns)
    given = {role: int(c) for role, c in asked.items() if not isinstance(c, str | None)}
    chosen = [*(dict(zip(asked, guess, strict=True)) | given).values()]

    if len(given) == len(asked):
        is_settled = has_names is not None
    else:
        may_guess = header is False or is_bare or grid.names is not None
        by_name = any(isinstance(column, str) for column in asked.values())
        is_settled = may_guess and is_sure and has_names is False and not by_name
    if not is_settled:
        advice = _advice(grid, columns, roles, chosen, has_names)
        missing = [f"{column!r}" for column in asked.values() if isinstance(column, str)]
        if missing:
            advice = f"no row names the columns {' and '.join(missing)}, so {advice}"
        other = roles.advice * (not data.is_spreadsheet and not has_names) + data.other_way
        raise ValueError(f"{grid.name}: {advice} {other}".strip())
    if has_names and grid.names is None:
        return Layout(grid, first, number, chosen)
    return Layout(grid, grid.names or [], None, chosen)


def _has_names(grid: Grid, columns: Columns, roles: Roles, is_bare: bool) -> bool | None:
    """Whether the columns have names on top, or None if their first cells could be either."""
    if grid.names is not None:
        return grid.names != _numbers(grid.names)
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


def _stands_out(cells: Sequence[str]) -> bool:
    """Whether the first cell is a plain word above sentences or tags."""
    top, *below = (bool(" " in cell or cell.isupper() or _DATA.fullmatch(cell)) for cell in cells)
    return not top and sum(below) > len(below) / 2


def _advice(
    grid: Grid, columns: Columns, roles: Roles, chosen: list[int], has_names: bool | None
) -> str:
    """The columns, and a call that would read the likeliest of them."""
    rows = [*map(list, zip(*columns, strict=True))]
    rows = [grid.names, *rows] if grid.names else rows

    def call(values: Sequence[object]) -> str:
        return ", ".join(f"{role}={value}" for role, value in zip(roles.names, values, strict=True))

    usual = [matches(rows[0], names) for names in roles.names.values()]
    likeliest = [
        i if i in found else [*found, i][0] for i, found in zip(chosen, usual, strict=True)
    ]
    names = [rows[0][i] for i in likeliest if 0 <= i < len(columns)]
    named = call([f'"{name}"' for name in names]) if len({*names} - {""}) == len(chosen) else ""
    named = named or f"{call(chosen)}, header=True"
    bare = f"{call(chosen)}, header=False"
    example = {
        True: named,
        False: bare,
        None: f"{named} if the first row holds names, or {bare} if it is data",
    }[has_names]
    return (
        f"it is not clear which column is the {' and which the '.join(roles.names)}. The columns "
        f"begin {' and '.join(map(_brief, rows[:2]))}. Pass their names, or their positions from "
        f"0, such as {example}."
    )


def _brief(cells: Sequence[str]) -> str:
    return str([cell[:30] for cell in cells])
