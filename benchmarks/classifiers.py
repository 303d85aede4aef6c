"""The default classifier beside TF-IDF.

`sentiment.train` with its defaults and seeds 0, 1 and 2, beside `sentiment.baseline`: logistic
regression on TF-IDF of words and word pairs (IMDB) or of 1 to 3 characters (NSMC). The settings of
both were chosen on the validation split. The NSMC test split is our own fifth of its makers' test
file, so it is not the published benchmark. The two models of `sentiment.pretrained()` are made
like those of seed 0, and saved in half precision. On IMDB the defaults use the shipped word
vectors, which were learned from the training split alone.
"""

import numpy as np

from benchmarks.harness import Figures, Row, timed
from course import datasets


def measure() -> list[Row]:
    from course import sentiment

    rows = []
    for reviews in (datasets.imdb(), datasets.nsmc()):
        parts = reviews.train, reviews.validation
        seconds: Figures = {}
        with timed(seconds, "three runs"):
            classifiers = [sentiment.train(*parts, seed=seed) for seed in range(3)]
        scores = [classifier.evaluate(reviews.test) for classifier in classifiers]
        baseline = sentiment.baseline(*parts).evaluate(reviews.test)
        rows.append(
            {
                "test split": f"{baseline.data}, {baseline.count:,} texts",
                "recurrent, by seed": ", ".join(f"{score:.3f}" for score in scores),
                "recurrent, mean": round(float(np.mean(scores)), 3),
                "TF-IDF": round(baseline, 3),
                "error bar": round(baseline.margin, 3),
                "one training, s": round(seconds["three runs"] / 3),
            }
        )
    return rows
