"""The corpora of the course, each already split into train, validation and test."""

from course.datasets.corpora import imdb, nsmc
from course.datasets.generated import generated_korean_reviews
from course.datasets.reviews import Reviews, Splits, split
from course.datasets.sequences import echo, flip_books, recall
from course.datasets.sources import DataUnavailableError

__all__ = [
    "DataUnavailableError",
    "Reviews",
    "Splits",
    "echo",
    "flip_books",
    "generated_korean_reviews",
    "imdb",
    "nsmc",
    "recall",
    "split",
]
