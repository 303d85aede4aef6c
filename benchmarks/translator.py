"""The shipped French to English translator.

`seq2seq.pretrained("fra-eng")`: two GRU layers of 256 units with dot-product attention, trained for
six epochs on the training split's pairs of every length, and saved in half precision. It is scored
by sacrebleu on plain text with one reference. "Short" pairs have at most 8 English words.
"""

from benchmarks.harness import Row, shipped_megabytes
from course import datasets


def measure() -> list[Row]:
    from course import seq2seq

    test, translator, rows = datasets.tatoeba("fra-eng").test, seq2seq.pretrained("fra-eng"), []
    for name, part in (("short", test[test.target_words() <= 8]), ("all", test)):
        greedy, beam = (translator.evaluate(part, beam_width=width) for width in (1, 4))
        rows.append(
            {
                "test pairs": f"{name}, {len(part):,}",
                "BLEU, greedy": round(greedy.bleu, 1),
                "BLEU, beam 4": round(beam.bleu, 1),
                "chrF, beam 4": round(beam.chrf, 1),
                "file, MB": shipped_megabytes("translator-fra-eng"),
                "signature": beam.signature.replace("|", ", "),
            }
        )
    return rows
