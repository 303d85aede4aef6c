"""Word vectors: learning them, keeping them, asking them questions, and measuring their bias."""

from course.embeddings import bias
from course.embeddings.corpus import Corpus
from course.embeddings.evaluation import analogy_accuracy, similarity_correlation
from course.embeddings.files import glove_6b, load, pretrained
from course.embeddings.glove_trainer import cooccurrences, glove
from course.embeddings.huffman import huffman_paths
from course.embeddings.vectors import UnknownWordError, WordVectors
from course.embeddings.word2vec_trainer import word2vec

__all__ = [
    "Corpus",
    "UnknownWordError",
    "WordVectors",
    "analogy_accuracy",
    "bias",
    "cooccurrences",
    "glove",
    "glove_6b",
    "huffman_paths",
    "load",
    "pretrained",
    "similarity_correlation",
    "word2vec",
]
