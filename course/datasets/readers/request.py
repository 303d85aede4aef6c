"""What the caller of a reader said about the columns."""

from numbers import Integral

from course.datasets.readers.roles import Roles

Column = str | int | None  # a name, a position from 0, or None for the usual one


class Request:
    """`columns` are those that were given for the `roles`, such as text="review" and label=2."""

    def __init__(self, roles: Roles, header: bool | None, **columns: Column) -> None:
        for role, column in columns.items():
            if isinstance(column, bool) or not isinstance(column, str | Integral | None):
                kind = type(column).__name__
                raise TypeError(f"{role} is a {kind}. Pass a column's name or position.")
        if not isinstance(header, bool | None):  # to pandas, 0 means True
            raise TypeError(
                f"header is {header!r}. Pass True if the first row holds names, or False."
            )
        self.roles, self.header = roles, header
        self.names = {role: c for role, c in columns.items() if isinstance(c, str)}
        self.positions = {r: int(c) for r, c in columns.items() if not isinstance(c, str | None)}
        # For each role with no position, the name to look for, or its usual ones.
        self.wanted = {
            role: self.names.get(role, usual)
            for role, usual in roles.names.items()
            if role not in self.positions
        }
