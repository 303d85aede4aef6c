"""The large public folders that the shipped language models learn from.

Whatever the course scores a model on is left out of them.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from course import datasets, text
from course.datasets import sources
from course.datasets.corpora.reviews import nsmc_table
from course.text.words import without_line_break_tags


def _key(review: str) -> str:
    """Equal for two copies of a text that differ in case or in spaces."""
    return "".join(text.normalize(review).split())


def _files(folder: Path, pattern: str) -> list[Path]:
    if not (files := sorted(folder.glob(pattern))):
        raise FileNotFoundError(f"{folder} has no {pattern} files. See docs/contributing.md.")
    return files


def english_reviews(folder: Path) -> datasets.Texts:
    """IMDB's `unsup` reviews and our training split, each once, without those that we hold out."""
    data = datasets.imdb()
    unlabelled = [file.read_text(encoding="utf-8") for file in _files(folder, "*.txt")]
    reviews = {_key(review): review for review in [*unlabelled, *data.train.texts]}
    for review in [*data.validation.texts, *data.test.texts]:
        reviews.pop(_key(review), None)
    return datasets.Texts(map(without_line_break_tags, reviews.values()), "IMDB's reviews")


def published_nsmc_test() -> datasets.Reviews:
    """All 50,000 rows, the empty and the repeated ones too, as published figures count them."""
    table = _nsmc_test_file()
    return datasets.Reviews(table["document"], table["label"], name="NSMC's published test file")


def _nsmc_test_file() -> pd.DataFrame:
    return nsmc_table(sources.fetch("nsmc/ratings_test.txt"))


def _rated_korean(folder: Path) -> pd.DataFrame:
    """NSMC's `raw` reviews, each text once, without those that its test file has by id or text."""
    rows = [
        (int(row["review_id"]), row["review"], int(row["rating"]))
        for file in _files(folder, "*.json")
        for row in json.loads(file.read_bytes())
    ]
    table, test = pd.DataFrame(rows, columns=["id", "text", "rating"]), _nsmc_test_file()
    table["key"] = table["text"].map(_key)
    scored = table["id"].isin(test["id"]) | table["key"].isin(["", *test["document"].map(_key)])
    return table[~scored].drop_duplicates("key").sample(frac=1, random_state=0)


def korean_reviews(folder: Path) -> datasets.Texts:
    return datasets.Texts(_rated_korean(folder)["text"], "NSMC's raw reviews")


def labelled_korean_reviews(folder: Path) -> datasets.Splits[datasets.Reviews]:
    """As NSMC labels them: 1 to 4 stars are negative, and 9 or 10 positive.

    The validation part is balanced, like the published test file, which is the test part.
    """
    table = _rated_korean(folder).query("rating <= 4 or rating >= 9")
    reviews = datasets.Reviews(table["text"], table["rating"] >= 9, name="NSMC's raw reviews")
    held_out = np.concatenate([np.flatnonzero(reviews.labels == i)[:4000] for i in (0, 1)])
    rest = np.setdiff1d(np.arange(len(reviews)), held_out)
    return datasets.Splits(reviews[rest], reviews[held_out], published_nsmc_test())
