"""Transfer, by the number of labels.

Test accuracy on IMDB with the last 200 tokens of each review and 10,000 words, for seeds 0, 1 and
2, each of which draws its own training reviews. The embedding is random, the shipped vectors
frozen, or those vectors fine-tuned. A GRU of 32 units with max pooling reads it, or else it is
averaged; a sigmoid follows. Adam takes batches of 32, for two epochs or 200 updates, whichever is
more, at a rate that falls from 0.01 (0.1 for the average). No validation labels are used.
"""

import numpy as np

from benchmarks.harness import Row
from course import datasets, embeddings, text

LABELS = (100, 300, 1_000, 3_000, 10_000)
LENGTH, BATCH = 200, 32
MODELS = ("random", "frozen", "fine-tuned", "frozen average")


def measure() -> list[Row]:
    import keras

    from course import layers

    reviews = datasets.imdb()
    vocabulary = text.Vocabulary.fit(reviews.train.texts, 10_000)
    x, test = (vocabulary.encode(part.texts, LENGTH) for part in (reviews.train, reviews.test))
    vectors = embeddings.pretrained()

    def build(name: str) -> keras.Model:
        embed = vectors.embedding(vocabulary, trainable=name == "fine-tuned")
        if name == "random":
            embed = keras.layers.Embedding(len(vocabulary), 100, mask_zero=True)
        reader = [keras.layers.GRU(32, return_sequences=True), layers.MaskedMaxPooling()]
        if name == "frozen average":
            reader = [keras.layers.GlobalAveragePooling1D()]
        ids = keras.Input((LENGTH,), dtype="int32")
        return keras.Sequential([ids, embed, *reader, keras.layers.Dense(1, "sigmoid")])

    def accuracy(model: keras.Model, name: str, labels: int, seed: int) -> float:
        """Start `model` afresh and train it. Keeping the model saves compiling it again."""
        keras.utils.set_random_seed(seed)
        model.set_weights(build(name).get_weights())
        for variable in model.optimizer.variables:
            variable.assign(variable * 0)
        random = np.random.default_rng(seed)
        drawn = random.permutation(len(x))[:labels]
        updates = max(200, 2 * labels // BATCH)
        epochs = [random.permutation(drawn) for _ in range(1 + updates * BATCH // labels)]
        first_rate = 0.1 if name == "frozen average" else 0.01
        rates = keras.optimizers.schedules.CosineDecay(first_rate, updates)
        for step, rows in enumerate(np.concatenate(epochs)[: updates * BATCH].reshape(-1, BATCH)):
            model.optimizer.learning_rate.assign(rates(step))
            model.train_on_batch(x[rows], reviews.train.labels[rows])
        chances = model.predict_on_batch(test)[:, 0]
        return round(float(np.mean((chances > 0.5) == reviews.test.labels)), 3)

    rows = []
    for name in MODELS:
        model = build(name)
        model.compile("adam", "binary_crossentropy", jit_compile=True)
        for seed in range(3):
            scores = {f"{n:,}": accuracy(model, name, n, seed) for n in LABELS}
            rows.append({"model": name, "seed": seed} | scores)
            print(rows[-1], flush=True)
    return rows
