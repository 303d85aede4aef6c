"""A second language: one source, a catalogue, and a run of its own."""

import copy

import pytest
from babel.messages import pofile

from course import paths
from tools.notebooks import editions
from tools.notebooks.source import read_draft

CATALOGUE, EDITION = "lessons/20_sums/ko.po", "notebooks/ko/20_sums.ipynb"
KOREAN = {
    "# Sums": "# 합",
    "The sum is {{ total:,.0f }}, or {{ total:,.1f }}, and $x^{{2}}$ is a square.": (
        "$x^{{2}}$는 제곱입니다. 합: {{ total:,.0f }} ({{ total:,.1f }})"
    ),
    "A second paragraph, on `sum`.": "`sum`에 관한 둘째 문단입니다.",
    "two of them": "두 개",
    'f"together {sum(numbers):,}"': 'f"{sum(numbers):,} (together, 모두)"',
}


def fill_in(file, words):
    with file.open("rb") as stream:
        catalogue = pofile.read_po(stream)
    for message in catalogue:
        if message.id:
            message.string = words.get(message.id, message.id)
    with file.open("wb") as stream:
        pofile.write_po(stream, catalogue)


@pytest.fixture
def korean(project):
    assert project.build("--translate", "ko")[0] == 0
    fill_in(project.root / CATALOGUE, KOREAN)
    return project


def test_an_edition_has_its_own_words_and_run_and_follows_the_english(korean):
    english = korean.built.read_bytes()
    assert korean.build()[0] == 0
    cells = korean.cells(EDITION)
    assert cells["text-1"].source.startswith("# 합\n\n$x^{{2}}$는 제곱입니다. 합: 1,234 (1,234.0)")
    assert cells["code-2"].source.startswith("numbers = [1000, 234]  # 두 개\n")
    assert cells["code-2"].outputs[0].text == "1,234 (together, 모두)\n"
    assert korean.built.read_bytes() == english

    korean.edit("A second paragraph", "A later paragraph")
    for _ in range(2):  # renewing the catalogue keeps the old words, but only as a suggestion
        assert "no finished translation of the prose 'A later" in korean.build("--check")[1]
        korean.build("--translate", "ko")
    assert "둘째 문단" in (korean.root / CATALOGUE).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("`sum`에", "`max`에"),
        ("$x^{{2}}$는", "$x^{{3}}$는"),
        ("합: {{ total:,.0f }}", "합: 1,234"),
        ("{sum(numbers):,} (", "{max(numbers):,} ("),
        ('모두)\\""', '모두)\\" + str(1)"'),
        ("두 개", "두 개\\nnumbers = []"),
    ],
)
def test_a_translation_cannot_change_code_formulas_or_numbers(korean, old, new):
    korean.edit(old, new, CATALOGUE)
    status, said = korean.build()
    assert status == 1
    assert "changes the code, formulas, links or numbers" in said


@pytest.mark.parametrize("folder", sorted(paths.LESSONS.glob("[0-9]*")), ids=lambda f: f.name[:2])
def test_every_lesson_comes_through_a_catalogue_unchanged(folder, tmp_path):
    draft, catalogue = read_draft(folder), tmp_path / "ko.po"
    catalogue.write_bytes(editions.renewed(copy.deepcopy(draft), catalogue))
    fill_in(catalogue, {})
    assert editions.translated(draft, catalogue) == draft
