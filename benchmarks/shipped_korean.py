"""The shipped Korean models.

`language_model.pretrained("ko")` learned from NSMC's raw reviews, without any that the published
test file holds, by id or by text. `sentiment.pretrained("ko")` started from it, and learned the
labels of those raw reviews that have 1 to 4 stars, or 9 or 10. That is about three times as many
labels as NSMC's published training file has, so its score cannot be ranked with those of models
that learned from that file. It is blended with counts of the 150,000 commonest runs of characters.
Both are scored on all 50,000 rows of the test file. A text on which the classifier has no opinion
counts as wrong.
"""

from benchmarks.harness import Row, shipped_megabytes
from course import datasets
from tools.archives import published_nsmc_test


def measure() -> list[Row]:
    from course import language_model, sentiment

    test = published_nsmc_test()
    writer, classifier = language_model.pretrained("ko"), sentiment.pretrained("ko")
    scores = {
        "language-model-ko": (writer, writer.evaluate(datasets.Texts(test.texts, test.name))),
        "sentiment-ko": (classifier, classifier.evaluate(test)),
    }
    return [
        {
            "model": name,
            "parameters": f"{trained.model.count_params():,}",
            "file, MB": shipped_megabytes(name),
            "score": str(score),
        }
        for name, (trained, score) in scores.items()
    ]
