from concurrent.futures import ThreadPoolExecutor

SCRIPT = """
import hashlib
from course import datasets, embeddings, language_model, seq2seq, tagging

data = datasets.split(datasets.phrasebook().validation[:200], seed=3)
options = {"seed": 3, "epochs": 1, "verbose": 0}
words = [target.split() for target in data.train.targets]
models = [
    seq2seq.train(data.train, units=8, **options).model,
    language_model.train(datasets.Texts(data.train.targets), units=8, **options).model,
    tagging.train(datasets.tagged_phrasebook().validation[:100], units=4, **options).model,
]
results = [repr(data.test.sources).encode()]
results += [b"".join(w.tobytes() for w in model.get_weights()) for model in models]
for train in (embeddings.word2vec, embeddings.glove):
    results.append(train(words, threads=1, **options).matrix.tobytes())
print(*(hashlib.md5(result).hexdigest() for result in results))
"""


def test_two_processes_with_one_seed_give_the_same_splits_and_weights(python):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda seed: python(SCRIPT, PYTHONHASHSEED=seed).split(), "12")
    assert first == second
    assert len(set(first)) == 6
