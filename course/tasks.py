"""What the networks of all tasks share: a Keras model, training, and being kept in one file."""

from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from course import paths, storage, training
from course.arguments import require_at_least, require_one_of, require_positive
from course.backend import keras
from course.scores import Score
from course.text import Vocabulary
from course.training.by_tokens import Labelled
from course.training.stopping import kept_if_interrupted


class TrainedModel(ABC):
    """What each task's `train`, `load` and `pretrained` return."""

    kind: str
    settings: Any  # a dataclass, from which the network is built
    history: dict[str, list[float]]

    @property
    @abstractmethod
    def model(self) -> keras.Model:
        """The Keras model. Its layers are named by their role, alike in every task."""

    @abstractmethod
    def evaluate(self, data: Any) -> Score:
        """Score the model on data of the kind that it was trained on."""

    @abstractmethod
    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        """The vocabularies, and whatever else `_untrained` needs besides the settings."""

    @classmethod
    @abstractmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        """A model of the shape that a file describes."""

    def _other_arrays(self) -> dict[str, NDArray[Any]]:
        """Any that are no weights of `model`, by name. `_untrained` reads them."""
        return {}

    def _fit_tokens(self, train: Labelled, validation: Labelled, epochs: int, **run: Any) -> None:
        with kept_if_interrupted(self, self.model):
            self.history = training.fit_tokens(self.model, train, validation, epochs, **run)

    def save(self, path: paths.FilePath, dtype: str = "float32") -> None:
        """Write one file with everything that `load` needs. "float16" halves the weights' size."""
        vocabularies, described = self._described()
        described |= {"network": asdict(self.settings), "history": self.history}
        # A file holds settings, not layers. So rebuild the network as `load` will, and compare.
        contents = storage.Contents(described, vocabularies, weights=self._other_arrays())
        try:
            rebuilt = self._untrained(contents).model
            rebuilt.set_weights(self.model.get_weights())
            ids = _trial_ids(rebuilt, min(map(len, vocabularies)))
            theirs, ours = _outputs(rebuilt, ids), _outputs(self.model, ids)
            np.testing.assert_allclose(theirs, ours, 1e-3, 1e-4)
        except (ValueError, AssertionError) as error:
            raise ValueError(
                f"Nothing was saved: this {self.kind} model's layers, vocabulary or classes were "
                "changed, so the file would not load as the same model. Save its Keras model with "
                '.save("name.keras"), and its vocabulary with storage.save_vocabulary.'
            ) from error
        contents.weights.update((name, weight.numpy()) for name, weight in named_weights(rebuilt))
        storage.save(path, self.kind, contents, dtype)

    @classmethod
    def load(cls, path: paths.FilePath) -> Self:
        """Open a file that `save` wrote, in this release or any earlier one."""
        contents = storage.load(path, cls.kind)
        loaded = cls._untrained(contents)
        loaded.history = contents.settings["history"]
        wanted, found = named_weights(loaded.model), contents.weights
        if contents.arrays:  # older formats have no names: the encoder's come first, then the rest
            names = sorted(dict(wanted), key=lambda name: not name.startswith("encoder/"))
            found = dict(zip(names, contents.arrays, strict=True))
        if odd := sorted(found.keys() ^ (dict(wanted) | loaded._other_arrays()).keys()):
            raise ValueError(f"{path} is damaged: its settings and weights disagree on {odd}.")
        for name, weight in wanted:
            weight.assign(found[name].astype(weight.dtype))
        return loaded

    @classmethod
    def _shipped(cls, **argument: str) -> Self:
        """The model that comes with the course, for the language that one `argument` names."""
        prefix = f"{cls.kind.replace(' ', '-')}-"
        files = sorted(paths.DATA.glob(f"models/{prefix}*.npz"))
        file_for = {file.stem.removeprefix(prefix): file for file in files}
        require_one_of(file_for, **argument)
        (language,) = argument.values()
        return cls.load(file_for[language])


def named_weights(layer: keras.Layer, prefix: str = "") -> list[tuple[str, keras.Variable]]:
    """Each weight of a model, under its name in a saved file, such as "embedding/embeddings"."""
    if isinstance(layer, keras.Model):
        parts = {part.name: part for part in layer.layers}
    elif isinstance(layer, keras.layers.Bidirectional):
        parts = {"forward": layer.forward_layer, "backward": layer.backward_layer}
    else:
        return [(prefix + weight.name, weight) for weight in layer.weights]
    return [
        each for name, part in parts.items() for each in named_weights(part, f"{prefix}{name}/")
    ]


def copy_weights(source: keras.Model, target: keras.Model) -> None:
    """Give `target` each weight that `source` has under the same name, but for the output's.

    An embedding may have grown: its first rows are then the old ones.
    """
    known = dict(named_weights(source))
    for name, weight in named_weights(target):
        if name in known and not name.startswith("output/"):
            values = weight.numpy()
            values[: known[name].shape[0]] = known[name].numpy()
            weight.assign(values)


def copy_outputs(source: keras.Model, target: keras.Model, old: list[Any], new: list[Any]) -> None:
    """Copy the last layer's weights for each class in `new` that is in `old` too."""
    theirs, ours = (model.get_layer("output").get_weights() for model in (source, target))
    for column, name in enumerate(new):
        for before, after in zip(theirs, ours, strict=True) if name in old else ():
            after[..., column] = before[..., old.index(name)]
    target.get_layer("output").set_weights(ours)


def require_start(start: Any, kinds: Any, **shape: Any) -> None:
    """Check the `start` of a `train`. It fixes the arguments in `shape`, but for dropout."""
    if not isinstance(start, kinds):
        raise TypeError(
            f"start is {start!r:.60}. Pass what train, load or pretrained returned, for this task."
        )
    if given := [name for name, value in shape.items() if value is not None and name != "dropout"]:
        raise ValueError(
            f"The vocabulary and the layers come from start. Leave out {', '.join(given)}."
        )


def checked_run(
    epochs: int | None,
    batch_size: int | None,
    learning_rate: float | None,
    verbose: int,
    start: Any = None,
) -> dict[str, Any]:
    """Check these arguments of a `train` before its slow preparations. Returns all but `epochs`."""
    counts = {"epochs": epochs, "batch_size": batch_size}  # None leaves the choice to the task
    require_at_least(1, **{name: count for name, count in counts.items() if count is not None})
    if learning_rate is None:  # a trained model gets smaller steps, or it would forget
        learning_rate = 2e-3 if start else 5e-3
    require_positive(learning_rate=learning_rate)
    return {"batch_size": batch_size, "learning_rate": float(learning_rate), "verbose": verbose}


def _trial_ids(model: keras.Model, size: int) -> Any:
    """Rows of four steps for each input, half of them with one step of padding."""
    shapes = [(16, *(length or 4 for length in tensor.shape[1:])) for tensor in model.inputs]
    inputs = [np.random.default_rng(0).integers(1, size, shape, np.int32) for shape in shapes]
    for ids in inputs:
        ids[8:, 3:] = 0
    return inputs if len(inputs) > 1 else inputs[0]


def _outputs(model: keras.Model, ids: Any) -> NDArray[Any]:
    return keras.ops.convert_to_numpy(model(keras.tree.map_structure(keras.ops.array, ids)))
