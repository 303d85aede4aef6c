"""The corpora of the course, each already split, and readers for files of your own."""

from course.datasets.corpora import imdb, nsmc
from course.datasets.generated import generated_korean_reviews, order_decides
from course.datasets.grammar import phrasebook, tagged_phrasebook
from course.datasets.pairs import Pairs
from course.datasets.parallel import multi30k, tatoeba
from course.datasets.pictures import captioned_pictures
from course.datasets.readers import read_pairs, read_reviews, read_texts
from course.datasets.reviews import Reviews
from course.datasets.sequences import echo, flip_books, recall
from course.datasets.sources import DataUnavailableError
from course.datasets.splitting import Splits, split
from course.datasets.tagged import Tagged
from course.datasets.tagged_files import read_tagged
from course.datasets.texts import Texts
from course.datasets.treebank import masc
from course.datasets.word_tests import WordTest, analogies, generated_analogies, similarities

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
