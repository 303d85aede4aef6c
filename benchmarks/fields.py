"""Korean texts with unequal classes, and from other fields.

The mean F1 of `sentiment.train` and `sentiment.baseline` with their defaults, averaged over seeds
0, 1 and 2. Each seed draws its own training rows, of which both hold out a tenth. "Network alone"
is the same classifier without its blend. The last column is the default's lead over the baseline
for the seed where that is smallest. "Plain regression" is scikit-learn's class-weighted logistic
regression on TF-IDF of 1 to 3 characters, with C chosen on the same tenth.

The chatbot questions have three topics, drawn 70:20:10, and the reviews are NSMC's, drawn 85:15.
The defaults were chosen on other held-out rows of those two. The news sentences are KLUE's, and
nothing was chosen on them. Their class is the kind of their first entity: a person, a place or
organisation, or else a number, date or time.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from benchmarks.harness import Row
from course import datasets
from course.datasets import Reviews, Splits, sources

COLUMNS = ("plain regression", "baseline", "network alone", "default")
KINDS = {"PS": 0, "LC": 1, "OG": 1, "QT": 2, "DT": 2, "TI": 2}


def chatbot() -> Splits[Reviews]:
    table = pd.read_csv(sources.fetch("chatbot/ChatbotData.csv")).drop_duplicates("Q")
    return datasets.split(Reviews(table["Q"], table["label"]), validation=0.2, test=0.25)


def news() -> Splits[Reviews]:
    content = sources.fetch("klue/klue-ner-v1.1_dev.tsv").read_text(encoding="utf-8")
    entity = re.compile(rf"<([^<>]+):({'|'.join(KINDS)})>")
    lines = re.findall(r"^## \S+wikitree\t(.*)", content, re.MULTILINE)
    rows = [(entity.sub(r"\1", line), KINDS[e[2]]) for line in lines if (e := entity.search(line))]
    return datasets.split(Reviews(*zip(*rows, strict=True)), validation=0, test=0.3)


def drawn(data: Reviews, shares: tuple[float, ...] | None, count: int | None, seed: int) -> Reviews:
    """`count` rows, or as many as there are, with the classes in those `shares` or in their own."""
    sizes = np.bincount(data.labels)
    parts = sizes / len(data) if shares is None else np.array(shares)
    wanted = (parts * min(count or np.inf, (sizes / parts).min())).round().astype(int)
    order = np.random.default_rng(seed).permutation(len(data))
    return data[np.concatenate([order[data.labels[order] == i][:n] for i, n in enumerate(wanted)])]


def plain_regression(train: Reviews, test: Reviews, seed: int) -> float:
    parts = datasets.split(train, seed, test=0)

    def mean_f1(model: Any, data: Reviews) -> float:
        return f1_score(data.labels, model.predict(data.texts), average="macro")

    models = (
        make_pipeline(
            TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 3), sublinear_tf=True),
            LogisticRegression(C=c, class_weight="balanced", max_iter=1000),
        ).fit(parts.train.texts, parts.train.labels)
        for c in (1, 3, 10)
    )
    return mean_f1(max(models, key=lambda model: mean_f1(model, parts.validation)), test)


def measure() -> list[Row]:
    from course import sentiment

    rows = []
    for name, data, shares, counts in (
        ("chatbot questions", chatbot(), (0.7, 0.2, 0.1), (300, 4000)),
        ("film reviews", datasets.nsmc(), (0.85, 0.15), (300, 3000)),
        ("news sentences", news(), None, (None,)),
    ):
        test = drawn(data.test, shares, None, 0)
        for count in counts:
            scores = []
            for seed in range(3):
                train = drawn(data.train, shares, count, seed)
                classifier = sentiment.train(train, seed=seed)
                blended, classifier.blend = classifier.evaluate(test).f1, None
                baseline = sentiment.baseline(train, seed=seed)
                apart = (each.evaluate(test).f1 for each in (baseline, classifier))
                scores.append([plain_regression(train, test, seed), *apart, blended])
            means = np.mean(scores, axis=0).round(3).tolist()
            rows.append(
                {"texts": f"{name}, {len(train):,}", "test rows": len(test)}
                | dict(zip(COLUMNS, means, strict=True))
                | {"smallest lead": round(min(last - first for _, first, _, last in scores), 3)}
            )
    return rows
