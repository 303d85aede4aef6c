"""Train the models in data/models again, each after those that it is made from."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

import course
from course import datasets, paths, text


def word_vectors() -> Any:
    tokens = [text.tokenize(review) for review in datasets.imdb().train.texts]
    return course.embeddings.word2vec(tokens, min_count=10, epochs=10)


def task(name: str, corpus: Callable[[], datasets.Splits], **options: Any) -> Any:
    data = corpus()
    return getattr(course, name).train(data.train, data.validation, seed=0, **options)


@dataclass(frozen=True)
class Recipe:
    train: Callable[[], Any]
    benchmarks: tuple[str, ...]  # whose figures depend on the file
    holds: str = ""  # an earlier model, of which this one has a copy
    dtype: str = "float16"


RECIPES = {
    "vectors-imdb": Recipe(word_vectors, ("shipped_vectors", "transfer")),
    "sentiment-en": Recipe(
        partial(task, "sentiment", datasets.imdb), ("classifiers",), holds="vectors-imdb"
    ),
    "sentiment-ko": Recipe(partial(task, "sentiment", datasets.nsmc), ("classifiers",)),
    "tagger-en": Recipe(partial(task, "tagging", datasets.masc), ("tagger",), dtype="float32"),
    "translator-fra-eng": Recipe(
        partial(task, "seq2seq", datasets.tatoeba, layers=2, epochs=6), ("translator", "search")
    ),
}


def in_order(asked: list[str]) -> list[str]:
    """The models that were asked for, and those that hold one of them."""
    chosen: list[str] = []
    for name, recipe in RECIPES.items():
        if name in asked or "all" in asked or recipe.holds in chosen:
            chosen.append(name)
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.models", description=__doc__)
    parser.add_argument("names", nargs="+", choices=["all", *RECIPES])
    names = in_order(parser.parse_args().names)
    for name in names:
        print(f"Training {name}", flush=True)
        start, recipe = perf_counter(), RECIPES[name]
        recipe.train().save(paths.DATA / "models" / f"{name}.npz", recipe.dtype)
        print(f"Wrote data/models/{name}.npz after {perf_counter() - start:.0f} s")
    stale = dict.fromkeys(each for name in names for each in RECIPES[name].benchmarks)
    print(f"Now run `python -m benchmarks {' '.join(stale)}`, then `python -m tools.notebooks`.")


if __name__ == "__main__":
    main()
