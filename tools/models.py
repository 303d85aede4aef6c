"""Train the models in data/models again, each after those that it is made from."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import course
from course import datasets, paths, text
from tools import archives


def word_vectors() -> Any:
    tokens = [text.tokenize(review) for review in datasets.imdb().train.texts]
    return course.embeddings.word2vec(tokens, min_count=10, epochs=10)


def task(name: str, corpus: Callable[[], datasets.Splits], **options: Any) -> Any:
    data = corpus()
    return getattr(course, name).train(data.train, data.validation, seed=0, **options)


def english_language_model(folder: Path) -> Any:
    from tools.pretraining import pretrain

    reviews = archives.english_reviews(folder)
    return pretrain(reviews, size=12_000, epochs=3, layers=2, batch_tokens=12_000)


def korean_language_model(folder: Path) -> Any:
    from tools.pretraining import pretrain

    return pretrain(
        archives.korean_reviews(folder), size=8000, epochs=3, layers=3, batch_tokens=6000
    )


def korean_classifier(folder: Path) -> Any:
    from course.sentiment import counting

    data = archives.labelled_korean_reviews(folder)
    classifier = task(
        "sentiment", lambda: data, epochs=2, batch_size=256, blend=False, train_embedding=True
    )
    # With as many n-grams as `train` would count, the file would be over 10 MB.
    counts = counting.fit(data.train, data.validation, 0, balance=True, most_weights=300_000)
    classifier._blend_with(counts, data.validation, balance=True)
    return classifier


@dataclass(frozen=True)
class Recipe:
    train: Callable[..., Any]
    benchmarks: tuple[str, ...]  # whose figures depend on the file
    holds: str = ""  # an earlier model, of which this one has a copy
    folder: str = ""  # the option that names a folder for `train`


RECIPES = {
    "vectors-imdb": Recipe(word_vectors, ("shipped_vectors", "transfer")),
    "sentiment-en": Recipe(
        partial(task, "sentiment", datasets.imdb), ("classifiers",), holds="vectors-imdb"
    ),
    "language-model-en": Recipe(english_language_model, ("shipped_english",), folder="imdb"),
    "language-model-ko": Recipe(
        korean_language_model, ("classifiers", "fields", "shipped_korean"), folder="nsmc"
    ),
    "sentiment-ko": Recipe(
        korean_classifier, ("shipped_korean",), holds="language-model-ko", folder="nsmc"
    ),
    "tagger-en": Recipe(partial(task, "tagging", datasets.masc), ("tagger",)),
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
    parser.add_argument("--imdb", type=Path, help="the folder `train/unsup` of the IMDB archive")
    parser.add_argument("--nsmc", type=Path, help="the folder `raw` of NSMC's repository")
    options = vars(parser.parse_args())
    names = in_order(options["names"])
    for name in names:  # before hours of other training
        if (option := RECIPES[name].folder) and not (options[option] and options[option].is_dir()):
            parser.error(f"{name} needs --{option} FOLDER. See docs/contributing.md.")
    for name in names:
        print(f"Training {name}", flush=True)
        start, recipe = perf_counter(), RECIPES[name]
        trained = recipe.train(options[recipe.folder]) if recipe.folder else recipe.train()
        trained.save(paths.DATA / "models" / f"{name}.npz", "float16")
        print(f"Wrote data/models/{name}.npz after {perf_counter() - start:.0f} s")
    stale = dict.fromkeys(each for name in names for each in RECIPES[name].benchmarks)
    print(f"Now run `python -m benchmarks {' '.join(stale)}`, then `python -m tools.notebooks`.")


if __name__ == "__main__":
    main()
