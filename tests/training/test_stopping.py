import keras
import numpy as np
import pytest

from course import training
from course.training.stopping import KeepBest


@pytest.mark.parametrize("options", [{"patience": 9}, {"callbacks": [KeepBest()]}, {}], ids=list)
def test_an_interruption_keeps_the_best_weights_if_any_were_kept(options, capsys):
    model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, "sigmoid")])
    model.compile("sgd", "binary_crossentropy", metrics=["accuracy"])
    x, y = np.array([[-1.0], [1.0]]), np.array([0, 1])

    def begin(epoch, _logs):
        model.set_weights([np.array([[5.0 if epoch == 1 else -5.0]]), np.zeros(1)])
        if epoch == 3:
            raise KeyboardInterrupt

    callbacks = [
        *options.get("callbacks", []),
        keras.callbacks.LambdaCallback(on_epoch_begin=begin),
    ]
    arguments = options | {"callbacks": callbacks, "validation_data": (x, y), "epochs": 9}
    if not options:
        with pytest.raises(KeyboardInterrupt):
            training.fit(model, x, y, **arguments)
        return
    assert len(training.fit(model, x, y, **arguments).history["loss"]) == 3
    assert model.get_weights()[0].item() == pytest.approx(5, abs=0.01)
    assert "those of epoch 2" in capsys.readouterr().out
