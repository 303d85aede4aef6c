"""One student's marks, from all the notebooks that they handed in."""

import re
from dataclasses import dataclass, field

from course.classroom.checks import Exercise, Result
from course.classroom.grading.choosing import group_of, signs_in
from course.classroom.grading.gradebook import Graded
from course.classroom.roster.reading import Student

_STAMP = re.compile(r"20\d\d(?:-\d\d){5}")  # Blackboard's time of an attempt
_COPY = re.compile(r"(?:-| ?\()(\d{1,2})\)?\.ipynb", re.IGNORECASE)  # "-1" and " (1)"
AT_ONCE = 600  # seconds: files that were downloaded together say nothing by their times
MISSING = Result("untried", "No notebook with this exercise was handed in.")


@dataclass
class Record:
    student: Student
    counted: dict[str, Graded] = field(default_factory=dict)  # for each exercise, its notebook
    notes: list[str] = field(default_factory=list)  # also for the student
    doubts: list[str] = field(default_factory=list)  # for the teacher alone

    @property
    def files(self) -> list[str]:
        return [*dict.fromkeys(each.name for each in self.counted.values())]

    def result(self, exercise: Exercise) -> Result:
        notebook = self.counted.get(exercise.name)
        return notebook.results[exercise.name] if notebook else MISSING


def join(student: Student, notebooks: list[Graded], exercises: list[Exercise]) -> Record:
    """Each lesson, and the teacher's own exercises, from the latest notebook that holds them."""
    record, used = Record(student), set()
    for group in dict.fromkeys(map(group_of, exercises)):
        own = [each for each in exercises if group_of(each) == group]
        versions = [
            each
            for each in notebooks
            if own[0].name in each.results and signs_in(each.submission, own)[group]
        ]
        if not versions:
            continue
        used |= {each.name for each in versions}
        latest = _latest(versions)
        record.counted |= {each.name: latest for each in own}
        for earlier in (each for each in versions if each is not latest):
            record.notes.append(f"{latest.name} counts as the latest, and replaces {earlier.name}.")
            if earlier.points(own) > latest.points(own):
                record.doubts.append(f"{earlier.name} has more points than the latest notebook.")
    for other in (each for each in notebooks if each.name not in used):
        why = other.submission.fault or "no copy of what is being graded"
        record.notes.append(f"{other.name} does not count: it is {why}.")
        record.doubts.append(record.notes[-1])
    record.notes, record.doubts = ([*dict.fromkeys(each)] for each in (record.notes, record.doubts))
    return record


def _latest(versions: list[Graded]) -> Graded:
    """By a time in the path, or else by the file's own, or else by the number of the copy."""
    if all(_STAMP.search(each.name) for each in versions):
        return max(versions, key=lambda each: _STAMP.findall(each.name)[-1])
    newest = max(each.submission.modified for each in versions)
    return max(
        (each for each in versions if each.submission.modified >= newest - AT_ONCE),
        key=lambda each: ([*map(int, _COPY.findall(each.name))], each.submission.modified),
    )
