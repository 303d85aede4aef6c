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
from course.datasets.generated.pictures import captioned_pictures
from course.datasets.generated.reviews import generated_korean_reviews, order_decides
from course.datasets.generated.sequences import echo, flip_books, recall
from course.datasets.kinds.pairs import Pairs
from course.datasets.kinds.reviews import Reviews
from course.datasets.kinds.tagged import Tagged
from course.datasets.kinds.texts import Texts
from course.datasets.readers.tagged_files import read_tagged
from course.datasets.readers.text_files import read_pairs, read_reviews, read_texts
from course.datasets.sources import DataUnavailableError
from course.datasets.splitting import Splits, split

__all__ = [
    "DataUnavailableError",
    "Pairs",
    "Reviews",
    "Splits",
    "Tagged",
    "Texts",
    "WordTest",
    "analogies",
    "captioned_pictures",
    "echo",
    "flip_books",
    "generated_analogies",
    "generated_korean_reviews",
    "imdb",
    "masc",
    "multi30k",
    "nsmc",
    "order_decides",
    "phrasebook",
    "read_pairs",
    "read_reviews",
    "read_tagged",
    "read_texts",
    "recall",
    "similarities",
    "split",
    "tagged_phrasebook",
    "tatoeba",
]
