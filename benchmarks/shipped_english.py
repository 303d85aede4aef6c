"""The shipped English language model, and a classifier on it.

`language_model.pretrained("en")` learned from IMDB's unlabelled reviews and our training split,
without any text of our validation or test split. The classifier is `sentiment.train` on our IMDB
split with `start=` that model, its other defaults, and seed 0. The time includes the blend.
"""

from benchmarks.harness import Figures, Row, shipped_megabytes, timed
from course import datasets
from course.text.words import without_line_break_tags


def measure() -> list[Row]:
    from course import language_model, sentiment

    data, writer = datasets.imdb(), language_model.pretrained("en")
    unseen = datasets.Texts(map(without_line_break_tags, data.test.texts[:500]), "IMDB")
    seconds: Figures = {}
    with timed(seconds, "training"):
        classifier = sentiment.train(data.train, data.validation, start=writer)
    blended, classifier.blend = classifier.evaluate(data.test), None
    size = (
        f"{writer.model.count_params():,} parameters, {shipped_megabytes('language-model-en')} MB"
    )
    return [
        {"model": name, "score": str(score)}
        for name, score in {
            f"language model, {size}": writer.evaluate(unseen),
            f"classifier, after {seconds['training']:.0f} s": blended,
            "the same without its blend": classifier.evaluate(data.test),
        }.items()
    ]
