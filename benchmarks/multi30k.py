"""Multi30k, German to English.

`seq2seq.train` on the 29,000 lower-cased training pairs, with two GRU layers of 256 units, dropout
0.3 and 12 epochs; the epoch is chosen on the published validation set. The score is sacrebleu's on
the 2016 test set, lower-cased. For scale, bentrevett/pytorch-seq2seq prints BLEU 28.3 with 20.5
million parameters, under its own tokenisation. No model trained on this corpus is shipped.
"""

from benchmarks.harness import Figures, Row, timed
from course import datasets


def measure() -> list[Row]:
    from course import seq2seq

    corpus = datasets.multi30k()
    train, validation, test = (
        datasets.Pairs(map(str.lower, part.sources), map(str.lower, part.targets), part.name)
        for part in (corpus.train, corpus.validation, corpus.test)
    )
    seconds: Figures = {}
    with timed(seconds, "training"):
        translator = seq2seq.train(train, validation, layers=2, dropout=0.3, epochs=12)
    return [
        {
            "beam": width,
            "validation BLEU": round(translator.evaluate(validation, width).bleu, 1),
            "test BLEU": round(translator.evaluate(test, width).bleu, 1),
            "parameters": f"{translator.model.count_params():,}",
            "training, minutes": round(seconds["training"] / 60),
        }
        for width in (1, 4)
    ]
