"""The corpora of the course, each already split, and readers for files of your own."""

from course.datasets.corpora.parallel import multi30k, tatoeba
from course.datasets.corpora.reviews import imdb, nsmc
from course.datasets.corpora.treebank import masc
from course.datasets.corpora.word_tests import (
    WordTest,
    analogies,
    generated_analogies,
    similarities,
)
from course.datasets.generated.grammar import phrasebook, tagged_phrasebook
from course.datasets.generated.reviews import generated_korean_reviews
from course.datasets.generated.sequences import echo
from course.datasets.kinds.pairs import Pairs
from course.datasets.kinds.reviews import Reviews
from course.datasets.kinds.tagged import Tagged
from course.datasets.kinds.texts import Texts
from course.datasets.readers.tagged_files import read_tagged
from course.datasets.readers.text_files import read_pairs, read_reviews, read_texts
from course.datasets.sources import DataUnavailableError
from course.datasets.splitting import Splits, split
from course.lessons import provided_by_lessons

__all__ = [
    "DataUnavailableError",
    "Pairs",
    "Reviews",
    "Splits",
    "Tagged",
    "Texts",
    "WordTest",
    "analogies",
    "echo",
    "generated_analogies",
    "generated_korean_reviews",
    "imdb",
    "masc",
    "multi30k",
    "nsmc",
    "phrasebook",
    "read_pairs",
    "read_reviews",
    "read_tagged",
    "read_texts",
    "similarities",
    "split",
    "tagged_phrasebook",
    "tatoeba",
]

__getattr__ = provided_by_lessons(__name__)  # such as flip_books, which only lesson 03 needs
