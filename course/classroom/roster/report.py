"""A row and a feedback file for each student, and what the teacher should know besides."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from course import paths
from course.classroom.checks import Exercise
from course.classroom.grading.gradebook import Graded, Row, marks, write_csv
from course.classroom.roster.alike import identical_answers
from course.classroom.roster.joining import Record, join
from course.classroom.roster.matching import Matcher
from course.classroom.roster.reading import Student


def feedback_folder(output: Path) -> Path:
    return output.with_name(f"{output.stem}-feedback")


def write_report(
    students: list[Student], everyone: list[Graded], exercises: list[Exercise], output: Path
) -> list[str]:
    """Write the table and the feedback files. Returns lines for the teacher."""
    matcher, owned, strays = Matcher(students), defaultdict(list), {}
    for notebook in everyone:
        if len(candidates := matcher.candidates(notebook.name)) == 1:
            owned[candidates[0]].append(notebook)
        else:
            whose = " or ".join(map(str, candidates))
            strays[notebook.name] = f"It could be from {whose}." if whose else "It matches nobody."
    records = [join(student, owned[student], exercises) for student in students]
    alike = [(each.name, group) for each in exercises for group in identical_answers(records, each)]

    rows = [_row(record, exercises, alike) for record in records]
    blank: Row = dict.fromkeys(rows[0], "")
    for stray in (each for each in everyone if each.name in strays):  # so that no mark is lost
        own = {"submission": stray.name, "notes": strays[stray.name]}
        rows.append(blank | own | marks(stray.results, exercises))
    write_csv(rows, output)
    for name, record in _file_names(records):
        with paths.replacing(feedback_folder(output) / name) as stream:
            stream.write(_feedback(record, exercises).encode("utf-8-sig", errors="replace"))

    lines = [f"{each.student}: {note}" for each in records for note in each.notes]
    lines += [
        f"Please look at {each.student}: {doubt}"
        for each in records
        for doubt in each.doubts
        if doubt not in each.notes
    ]
    lines += [f"Identical answers to {name}: {_listed(group)}" for name, group in alike]
    lines += [f"Not given to any student: {name}. {why}" for name, why in strays.items()]
    if absent := [student for student in students if not owned[student]]:
        lines.append(f"Handed in nothing: {_listed(absent)}")
    return [*lines, f"Each student's feedback is in {feedback_folder(output).resolve()}"]


def _listed(students: list[Student]) -> str:
    return ", ".join(map(str, students))


def _row(record: Record, exercises: list[Exercise], alike: list[tuple[str, list[Student]]]) -> Row:
    student = record.student
    same = [
        f"{name}: {_listed([each for each in group if each != student])}"
        for name, group in alike
        if student in group
    ]
    notes = dict.fromkeys([*record.notes, *record.doubts])
    return {
        "student number": student.number,
        "name": student.name,
        "submission": "\n".join(record.files),
        **marks({each.name: record.result(each) for each in exercises}, exercises),
        "notes": "\n".join(notes) or ("" if record.files else "Handed in nothing."),
        "identical answers": "\n".join(same),
    }


def _file_names(records: list[Record]) -> Iterator[tuple[str, Record]]:
    taken = set()
    for position, record in enumerate(records, start=1):
        name = re.sub(r"[^\w-]+", "_", str(record.student))[:60]
        name += f"_{position}" * (name.casefold() in taken)
        taken.add(name.casefold())
        yield f"{name}.txt", record


def _feedback(record: Record, exercises: list[Exercise]) -> str:
    """For the student: it names nobody else, and none of the teacher's doubts."""
    row = marks({each.name: record.result(each) for each in exercises}, exercises)
    lines = [f"{record.student}: {row['total']:g} of {row['out of']:g} points", ""]
    for each in exercises:
        result, points = record.result(each), row[f"{each.name} points"]
        lines.append(f"{each.name}: {result.status}, {points:g} of {each.points:g}")
        if result.status != "passed":
            lines += [f"    {line}" for line in result.message[:800].splitlines()]
    return "\n".join([*lines, "", *(f"Marked: {name}" for name in record.files), *record.notes, ""])
