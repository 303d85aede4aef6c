"""Finding a table's wanted columns by their names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from course.datasets.readers.grids import Grid, filled
from course.datasets.readers.labels import NUMBER
from course.datasets.readers.request import Request


class Header(NamedTuple):
    grid: Grid
    names: list[str]  # empty if there are none
    number: int = 0  # of the row that holds them, if one does


def find_headers(grids: list[Grid], request: Request) -> list[Header]:
    """For each grid that has one, the row with the given names, or else the usual ones."""
    wanted, found = request.wanted.values(), []
    for grid in grids if wanted else []:
        rows = grid.top if grid.names is None else [(0, grid.names)]
        named = [Header(grid, row, n) for n, row in rows if all(matches(row, w) for w in wanted)]
        best = max(named, key=lambda header: len(header.names), default=None)  # a title has fewer
        if best and (request.names or _stands_on_top(best, len(wanted))):
            found.append(best)
    return found


def _stands_on_top(header: Header, known_names: int) -> bool:
    """Whether only titles are above it. If not, it is data that happens to say "Review"."""
    grid, names, number = header
    if not number:
        return True
    if known_names == 1 and NUMBER.fullmatch(names[0]):
        return False
    above = [(n, cells) for n, cells in grid.top if n < number]
    if all(filled(cells) < filled(names) for _, cells in above):
        return True
    is_set_apart = above[-1][0] < number - 1
    return is_set_apart and (known_names > 1 or len(above) == len(names) == 1)


def by_name(header: Header, request: Request) -> list[int]:
    """The position of each role's column."""
    positions = dict(request.positions)
    grid, names, number = header
    for role, wanted in request.wanted.items():
        first, *others = found = matches(names, wanted)
        if others:
            raise ValueError(
                f"{grid.name}{f', row {number}' * bool(number)}: "
                f"{' and '.join(repr(names[i]) for i in found)} could each be the {role}. Pass "
                f'{role}="{names[first]}" or another name, or a position, such as {role}={first}.'
            )
        positions[role] = first
    return [positions[role] for role in request.roles.names]


def matches(names: Sequence[str], wanted: str | Sequence[str]) -> list[int]:
    """Where `wanted` stands among `names`, as it is or else in any case and spacing."""
    if wanted in names:
        return [i for i, name in enumerate(names) if name == wanted]
    keys = set(map(_key, [wanted] if isinstance(wanted, str) else wanted)) - {""}
    return [i for i, name in enumerate(names) if _key(name) in keys]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
