import numpy as np
import pytest

from course.training import planning


def plan(model, batches=300, epochs=10):
    return planning.choose_xla(model, np.full(batches, 100), 64 * batches, 64, epochs)[0]


@pytest.mark.parametrize(
    ("units", "batches", "epochs", "xla"),
    [(8, 300, 10, True), (8, 8, 1, False), (256, 300, 10, False)],
)
def test_xla_is_for_long_runs_of_small_models(reader, units, batches, epochs, xla):
    assert plan(reader(units), batches, epochs).xla == xla


def test_cudnn_is_never_given_up(reader, monkeypatch):
    monkeypatch.setattr(planning, "device", lambda: "GPU")
    assert plan(reader()) == planning.Plan(False, "on a GPU it would replace cuDNN")


def test_explicit_settings_stand(reader):
    assert plan(reader(256, jit_compile=True)).xla
    assert not plan(reader(run_eagerly=True)).xla
    assert planning.choose_steps_per_execution(reader(steps_per_execution=5), [], 300, 9) == 5


def test_whole_reviews_compile_only_a_few_widths(reader):
    widths = np.arange(30, 1000, 3)
    chosen, rounded = planning.choose_xla(reader(16), widths, 64 * len(widths), 64, epochs=3)
    assert chosen.xla
    assert 1 < len(set(rounded)) <= 8
    assert (rounded >= widths).all()
