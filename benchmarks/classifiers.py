"""The default classifier beside counting words.

`sentiment.train` and `sentiment.baseline` with their defaults, and seeds 0, 1 and 2. The settings
of both were chosen on the validation split. On IMDB the network uses the shipped word vectors,
which were learned from the training split alone; `sentiment.pretrained()` is made like that of seed
0. On NSMC it starts from the shipped language model, which has read none of these reviews.
"Blended" joins the baseline's opinion to the network's: the default for Korean, and `blend=True`
for English. The NSMC test split is our own fifth of its makers' test file, so it is not the
published benchmark. A time is that of one training, blend included.
"""

import numpy as np

from benchmarks.harness import Figures, Row, timed
from course import datasets


def measure() -> list[Row]:
    from course import sentiment

    rows = []
    for reviews in (datasets.imdb(), datasets.nsmc()):
        parts, scores = (reviews.train, reviews.validation), []
        seconds: list[Figures] = [{}, {}, {}]
        for seed in range(3):
            with timed(seconds[seed], "baseline"):
                baseline = sentiment.baseline(*parts, seed=seed)
            with timed(seconds[seed], "blended"):
                classifier = sentiment.train(*parts, seed=seed, blend=True)
            blended, classifier.blend = classifier.evaluate(reviews.test), None
            scores.append(
                [*(each.evaluate(reviews.test) for each in (baseline, classifier)), blended]
            )
        for i, name in enumerate(("baseline", "network", "blended")):
            by_seed, times = [run[i] for run in scores], [run.get(name) for run in seconds]
            rows.append(
                {
                    "model": f"{blended.data}: {name}",
                    "by seed": ", ".join(f"{score:.3f}" for score in by_seed),
                    "mean": round(float(np.mean(by_seed)), 3),
                    "error bar": round(by_seed[0].margin, 3),
                    "seconds": round(np.median(times)) if all(times) else "",
                }
            )
    return rows
