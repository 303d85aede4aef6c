import csv
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from course.classroom.roster.matching import Matcher
from course.classroom.roster.reading import Student, read_roster

HONG, MIN, MINSU = (
    Student(*row) for row in (("20270001", "홍길동"), ("20270002", "김민"), ("20270003", "김민수"))
)
TWINS = Student("20270004", "이서연"), Student("20270005", "이서연")
ANN, MARY = Student("0071234", "Ann Lee"), Student("s88123", "Mary Ann Lee")
JOSE, SEVEN = Student("2027-0042", "José O'Neil"), Student("7", "박일곱")
CLASS = [HONG, MIN, MINSU, *TWINS, ANN, MARY, JOSE, SEVEN]


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("홍길동_881234_assignsubmission_file/06_a_simple_rnn.ipynb", [HONG]),
        ("Ann Lee_12_assignsubmission_file_/Mary Ann Lee.ipynb", [ANN]),
        ("leemaryann_LATE_1234_5678_06_rnn-1.ipynb", [MARY]),
        ("06 - Mary Ann Lee.ipynb", [MARY]),
        ("Week 3_S88123_attempt_2027-03-02-14-05-09_hw.ipynb", [MARY]),
        ("oneiljose_1_2_hw.ipynb", [JOSE]),
        ("20270042.ipynb", [JOSE]),
        ("2027-0042 숙제.ipynb", [JOSE]),
        ("71234.ipynb", [ANN]),
        ("1반.zip/김민수(20270003)/07.ipynb", [MINSU]),
        ("김민수과제.ipynb의 사본", [MINSU]),
        ("김 민_07.ipynb", [MIN]),
        ("이서연/20270005.ipynb", [TWINS[1]]),
        ("20270004이서연.ipynb", [TWINS[0]]),
        ("이서연.ipynb", [*TWINS]),
        ("20270002_홍길동.ipynb", [HONG, MIN]),
        ("김민지.ipynb", []),
        ("202700011.ipynb", []),
        ("Joann Leeds.ipynb", []),
        ("07_lstm_and_gru (7).ipynb", []),
    ],
)
def test_a_path_finds_its_student_or_stays_open(path, owners):
    assert Matcher(CLASS).candidates(path) == owners


def workbook(file, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return Path(file)


def test_an_offices_workbook_reads_as_a_clean_list(tmp_path):
    headings = ["번호", "학과", "학 번", "성명(한글)"]
    first = [["2027학년도 출석부"], [], headings, [1, "국문", 20270001.0, " 홍길동"], [], headings]
    second = [headings, [1, "수학", "20270002", "김민"], ["", "", "총 1명"]]
    assert read_roster(workbook(tmp_path / "a.xlsx", first, second)) == [HONG, MIN]


@pytest.mark.parametrize(
    ("content", "student"),
    [
        ("학번;이름\n20270001;홍길동\n", HONG),
        ("First name,Last name,ID number,Email\nAnn,Lee,0071234,a@b.c\n", ANN),
        ('Student,ID,SIS User ID\n"Lee, Ann",5,0071234\n', Student("0071234", "Lee, Ann")),
        ("name\nAnn Lee\n", Student("", "Ann Lee")),
        ("학번\n20270001\n", Student("20270001", "")),
    ],
)
def test_a_platforms_csv_is_read(content, student, tmp_path):
    (file := tmp_path / "a.csv").write_text(content, "utf-8-sig")
    assert read_roster(file) == [student]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("20270001,홍길동\n", "no column of student numbers"),
        ("학번,이름\n", "no students"),
        ("학번,이름\n1234,가\n1234,나\n", "lists 1234 twice"),
        ("이름\n이서연\n이서연\n", "lists 이서연 twice"),
    ],
)
def test_a_faulty_list_is_named(content, words, tmp_path):
    (file := tmp_path / "a.csv").write_text(content, "utf-8")
    with pytest.raises(ValueError, match=words):
        read_roster(file)


def notebook(function, exercise, *body):
    code = f"def {function}:\n" + "".join(f"    {line}\n" for line in body)
    code += f"course.check({exercise!r}, {function.partition('(')[0]})" if exercise else ""
    cells = [{"cell_type": "code", "source": source} for source in ("import course", code)]
    return json.dumps({"cells": cells})


CHECKS = """
from course.classroom.checks import exercise, expect

@exercise("double", function="double", points=2)
def check(answer):
    expect(answer, (4,), 8, "twice as much.", {})
"""


def test_a_week_is_joined_for_each_student(course_command):
    count = "count_decodings(size, limit)", "17-count"
    right = notebook(*count, "ways = [(size - 1) ** n for n in range(limit)]", "return sum(ways)")
    wrong = notebook(*count, "return 0")
    files = {  # with the day on which each was saved
        "홍길동_1_assignsubmission_file/17.ipynb": (right, 1),
        "홍길동_1_assignsubmission_file/06.ipynb": (
            notebook("count_parameters(a, b, c)", "06-count", "return a*b + (b+c+1)*c + c + 1"),
            1,
        ),
        "홍길동_1_assignsubmission_file/own.ipynb": (notebook("double(x)", "", "return 2 * x"), 1),
        "20270002_17 (1).ipynb": (wrong, 1),
        "20270002_17.ipynb": (right.replace(" ** ", "**"), 2),
        "20270003_17.ipynb": (right, 1),
        "20270003_17-1.ipynb": (wrong, 1),
        "20270004_17.ipynb": ('{"cells": [', 1),
        "이서연.ipynb": (right, 1),
    }
    with zipfile.ZipFile("week.zip", "w") as archive:
        for name, (content, day) in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2027, 3, day, 9, 0, 0)), content)
    students = [HONG, MIN, MINSU, *TWINS, Student("20270006", "=../A1")]
    workbook("class.xlsx", [["학번", "이름"], *([s.number, s.name] for s in students)])
    book = openpyxl.load_workbook("class.xlsx")
    book.worksheets[-1]["B7"].data_type = "s"
    book.save("class.xlsx")
    Path("checks.py").write_text(CHECKS)
    command = "grade week.zip --lesson 06 --lesson 17 --checks checks.py --roster class.xlsx"
    result = course_command(*command.split())
    assert result.exit_code == 0, result.output

    rows = [*csv.DictReader(Path("grades.csv").read_text("utf-8-sig").splitlines(True))]
    assert [(row["name"], row["total"], row["out of"]) for row in rows] == [
        ("홍길동", "4", "8"),
        ("김민", "1", "8"),
        ("김민수", "0", "8"),
        ("이서연", "0", "8"),
        ("이서연", "0", "8"),
        ("'=../A1", "0", "8"),
        ("", "1", "3"),
    ]
    assert rows[0]["identical answers"] == "17-count: 20270002 김민"
    assert "17.ipynb counts as the latest, and replaces 20270002_17 (1)" in rows[1]["notes"]
    assert "more points" in rows[2]["notes"] and "damaged" in rows[3]["notes"]
    assert "Handed in nothing: 20270005 이서연, 20270006" in result.output
    assert "이서연.ipynb. It could be from 20270004 이서연 or 20270005" in result.output

    letters = {file.name: file.read_text("utf-8-sig") for file in Path("grades-feedback").iterdir()}
    assert len(letters) == len(students)
    assert letters["20270001_홍길동.txt"].startswith("20270001 홍길동: 4 of 8 points")
    assert "김민" not in letters["20270001_홍길동.txt"]
    assert "17-count: wrong, 0 of 1" in letters["20270003_김민수.txt"]

    Path("grades.csv").unlink()
    assert "grades-feedback exists" in course_command(*command.split()).output
