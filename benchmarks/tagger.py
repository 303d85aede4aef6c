"""The tagger.

`tagging.train` with its defaults, beside the most frequent tag of each word. MASC is split by
document. The CoNLL-U row splits the development file of the English Web Treebank (Universal
Dependencies) by sentence, as `datasets.split` does with a user's file. A word is unknown if its
lower-case form is not in the training split.
`tagging.pretrained()` is made in the way of the first row, and saved in half precision.
"""

from benchmarks.harness import Figures, Row, timed
from course import datasets
from course.datasets import sources


def measure() -> list[Row]:
    from course import tagging

    treebank = datasets.read_tagged(sources.fetch("ud-ewt/en_ewt-ud-dev.conllu"))
    rows = []
    for name, data in (("MASC", datasets.masc()), ("CoNLL-U", datasets.split(treebank))):
        seconds: Figures = {}
        with timed(seconds, "training"):
            tagger = tagging.train(data.train, data.validation)
        ours, usual = (each.evaluate(data.test) for each in (tagger, tagging.baseline(data.train)))
        rows.append(
            {
                "test split": f"{name}, {ours.count:,} words, {ours.unknown_count:,} unknown",
                "tagger": round(ours.accuracy, 3),
                "tagger, unknown": round(ours.unknown_accuracy, 3),
                "baseline": round(usual.accuracy, 3),
                "baseline, unknown": round(usual.unknown_accuracy, 3),
                "training, s": round(seconds["training"]),
            }
        )
    return rows
