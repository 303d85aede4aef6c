"""The shipped French to English translator.

This command rebuilds `seq2seq.pretrained("fra-eng")`: two GRU layers of 256 units with
dot-product attention, trained for six epochs on the training split's pairs of every length, and
saved in half precision. The scores are those of the saved file, by sacrebleu on plain text with
one reference. "Short" pairs have at most 8 English words.
"""

from benchmarks.harness import Figures, Row, timed
from course import datasets, paths


def measure() -> list[Row]:
    from course import seq2seq

    pairs, file = datasets.tatoeba("fra-eng"), paths.DATA / "models" / "translator-fra-eng.npz"
    seconds: Figures = {}
    with timed(seconds, "training"):
        trained = seq2seq.train(pairs.train, pairs.validation, layers=2, epochs=6)
    trained.save(file, "float16")
    translator, rows = seq2seq.load(file), []
    for name, part in (("short", pairs.test[pairs.test.target_words() <= 8]), ("all", pairs.test)):
        greedy, beam = translator.evaluate(part, 1), translator.evaluate(part, 4)
        rows.append(
            {
                "test pairs": f"{name}, {len(part):,}",
                "BLEU, greedy": round(greedy.bleu, 1),
                "BLEU, beam 4": round(beam.bleu, 1),
                "chrF, beam 4": round(beam.chrf, 1),
                "training, minutes": round(seconds["training"] / 60),
                "file, MB": round(file.stat().st_size / 1e6, 1),
                "signature": beam.signature.replace("|", ", "),
            }
        )
    return rows
