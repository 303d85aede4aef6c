"""A class list, as a school's office or a learning platform writes it."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from course.datasets.readers.formats import open_data
from course.datasets.readers.grids import Grid, tidy

# In lower case and without spaces. Of several that a table has, the earliest here counts.
HEADINGS = {
    "number": "학번 학생번호 studentnumber studentno studentid idnumber sisuserid id 아이디 number",
    "name": "성명 이름 학생명 학생이름 studentname fullname name student",
    "family": "성 lastname surname familyname",
    "given": "firstname givenname 이름",
}
MOST_STUDENTS = 10_000


@dataclass(frozen=True)
class Student:
    number: str
    name: str

    def __str__(self) -> str:
        return f"{self.number} {self.name}".strip()


def read_roster(file: Path) -> list[Student]:
    """The students of every sheet that has a column of numbers or of names, in their order."""
    opened = open_data(file, None, None)
    tables = [(grid, *header) for grid in opened.grids if (header := _header(grid))]
    if not tables:
        raise ValueError(
            f"{file} has no column of student numbers or of names. Put a row of headings above "
            'the students, such as "student number" and "name", or 학번 and 이름.'
        )
    if opened.text is not None:  # its grids are one text, cut at different separators
        tables = [max(tables, key=lambda table: (len(table[2]), table[0].width))]
    sheets = [_students(*table) for table in tables]
    if not (students := [*dict.fromkeys(each for sheet in sheets for each in sheet)]):
        raise ValueError(f"{file} has headings, but no students below them.")
    named_twice = (each.name for sheet in sheets for each in _repeated(sheet) if not each.number)
    if twice := [*_repeated([each.number for each in students if each.number]), *named_twice]:
        raise ValueError(f"{file} lists {twice[0]} twice. Give each student a number of their own.")
    return students


def _repeated(items: list) -> list:
    return [item for item, count in Counter(items).items() if count > 1]


def _header(grid: Grid) -> tuple[int, dict[str, int]] | None:
    """The row with the most known headings, and the column for each role."""
    rows = [(-1, grid.names)] if grid.names else grid.top
    found = [(row, _columns(cells)) for row, cells in rows]
    usable = [each for each in found if each[1].keys() & {"number", "name"} or len(each[1]) > 1]
    return max(usable, key=lambda each: len(each[1]), default=None)


def _columns(cells: list[str]) -> dict[str, int]:
    bare = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in cells]
    return {
        role: bare.index(present[0])
        for role, headings in HEADINGS.items()
        if (present := [each for each in headings.split() if each in bare])
    }


def _students(grid: Grid, header: int, columns: dict[str, int]) -> list[Student]:
    students = []
    for row, untidy in grid.rows:
        cells = tidy(untidy)
        if row <= header or _columns(cells) == columns:  # a printed list repeats its headings
            continue
        cell = {role: "".join(cells[column : column + 1]) for role, column in columns.items()}
        # A spreadsheet may have taken the number for an amount.
        number = re.sub(r"(?<=\d)(\.0+$|,(?=\d{3}))", "", cell.get("number", ""))
        in_parts = {"given", "family"} <= cell.keys()
        name = f"{cell['given']} {cell['family']}" if in_parts else cell.get("name", "")
        is_remark = not name.strip() and not re.fullmatch(r"\S*\d\S*", number)
        if not is_remark:
            students.append(Student(number, " ".join(name.split())))
        if len(students) > MOST_STUDENTS:
            raise ValueError(
                f"{grid.name} has over {MOST_STUDENTS:,} students, which is the limit."
            )
    return students
