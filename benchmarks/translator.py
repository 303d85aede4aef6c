"""The shipped French to English translator.

`seq2seq.pretrained("fra-eng")`: two GRU layers of 256 units with dot-product attention, trained for
six epochs on the training split's pairs of every length, and saved in half precision. It is scored
by sacrebleu on plain text with one reference. "Short" pairs have at most 8 English words. The
"harder" ones are the short pairs of the Tatoeba Translation Challenge's test file that share no
sentence with our corpus. (In 22, one differs from ours only in its apostrophes or spaces.) They
have rarer words, and nothing was chosen on them. The last rows are our short pairs again, typed
otherwise, with the same references.
"""

from benchmarks.harness import Row, shipped_megabytes
from course import datasets
from course.datasets import Pairs, sources


def harder_pairs(ours: datasets.Splits[Pairs]) -> Pairs:
    parts = ours.train, ours.validation, ours.test
    known = {sentence for part in parts for sentence in part.sources + part.targets}
    files = (sources.fetch(f"tatoeba/tatoeba-test-v2020-07-28.{end}") for end in ("fra", "eng"))
    pairs = Pairs(*(file.read_text(encoding="utf-8").splitlines() for file in files))
    both = zip(pairs.sources, pairs.targets, strict=True)
    return pairs[[*map(known.isdisjoint, both)] & (pairs.target_words() <= 8)]


def measure() -> list[Row]:
    from course import seq2seq

    data, translator, rows = datasets.tatoeba("fra-eng"), seq2seq.pretrained("fra-eng"), []
    short = data.test[data.test.target_words() <= 8]
    for name, part in {
        "short": short,
        "all": data.test,
        "harder": harder_pairs(data),
        "short, in capitals": Pairs(map(str.upper, short.sources), short.targets),
        "short, in small letters": Pairs(map(str.lower, short.sources), short.targets),
    }.items():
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
