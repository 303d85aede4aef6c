"""Whose a file is, by the student number or the name in its path."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from course.classroom.roster.reading import Student

SHORTEST_NUMBER = 4  # shorter ones could be a lesson's, a week's or a copy's
_WORD = re.compile(r"[가-힣]+|[^\W\d_가-힣]+")
_DATE = re.compile(r"\b20\d\d-\d\d-\d\d(-\d\d){0,3}")
# What may follow a Korean name without a space: "…의 사본", "…과제".
_AFTER_NAME = re.compile(r"(?<=[가-힣]{2})(의|과제|숙제|제출|최종|수정|레포트|리포트).*")


class Matcher:
    def __init__(self, students: list[Student]) -> None:
        self._by_number: dict[str, set[Student]] = defaultdict(set)
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            if len(student.number) >= SHORTEST_NUMBER:
                self._by_number[_bare(student.number)].add(student)
            words = _words(student.name)
            for cut in range(len(words)):  # the family name may come first or last
                self._by_name["".join(words[cut:] + words[:cut])].add(student)

    def candidates(self, path: str) -> list[Student]:
        """One student, or none, or several if the path leaves it open.

        A platform's folder is surer than what a student called a file, so outer parts come first.
        """
        found: set[Student] = set()
        for part in path.split("/"):
            for students in self._numbered(part), self._named(part):
                found = (found & students or found | students) if found else students
            if len(found) == 1:
                break
        return sorted(found, key=str)

    def _numbered(self, part: str) -> set[Student]:
        text = _DATE.sub(" ", part.replace("_", " "))
        codes = [*re.findall(r"\d+", text), *re.findall(r"[A-Za-z\d]+", text)]
        codes += re.findall(r"[A-Za-z\d]+-\d+", text)
        long_enough = (code for code in codes if len(code) >= SHORTEST_NUMBER)
        return {each for code in long_enough for each in self._by_number.get(_bare(code), ())}

    def _named(self, part: str) -> set[Student]:
        names = {run for run in _runs(_words(part)) if run in self._by_name}
        names = names or {
            run for run in _runs(_words(_AFTER_NAME.sub("", part))) if run in self._by_name
        }
        # "Mary Ann Lee" is not also Ann Lee.
        whole = (name for name in names if not any(name in other for other in names - {name}))
        return {student for name in whole for student in self._by_name[name]}


def _bare(number: str) -> str:
    """Spreadsheets drop leading zeros, and people the hyphen."""
    return number.lower().replace("-", "").lstrip("0")


def _words(text: str) -> list[str]:
    """In lower case and without accents, as platforms write names in paths."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return _WORD.findall(unicodedata.normalize("NFC", plain))


def _runs(words: list[str]) -> Iterator[str]:
    for first in range(len(words)):
        for count in range(1, 7):
            yield "".join(words[first : first + count])
