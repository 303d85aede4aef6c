"""Charts of numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from course.plots import style
from course.plots.style import literal, new_figure


def curves(runs: Any) -> Figure:
    """Loss and accuracy by epoch, for one Keras History or a dict of them by name.

    Training is dashed and validation solid. A dot marks the lowest validation loss.
    """
    if not isinstance(runs, Mapping) or "loss" in runs:
        runs = {"": runs}
    logs = {name: getattr(run, "history", run) for name, run in runs.items()}
    if not logs or not all(isinstance(log, Mapping) and "loss" in log for log in logs.values()):
        raise ValueError("Pass what fit returned, or a dict of such results by name.")
    measures = [m for m in ("loss", "accuracy") if all(m in log for log in logs.values())]
    figure, axes = new_figure(4.4 * len(measures), 3.4, ncols=len(measures), squeeze=False)
    for ax, measure in zip(axes[0], measures, strict=True):
        for i, log in enumerate(logs.values()):
            epochs = np.arange(1, len(log[measure]) + 1)
            ax.plot(epochs, log[measure], "--", color=f"C{i}", marker="." * (len(epochs) == 1))
            if values := log.get(f"val_{measure}"):
                checked = epochs[len(epochs) // len(values) - 1 :: len(epochs) // len(values)]
                best = [int(np.argmin(log["val_loss"]))]
                ax.plot(checked[: len(values)], values, "-o", color=f"C{i}", markevery=best)
        ax.set(xlabel="epoch", ylabel=measure)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    keys = [Line2D([], [], color=f"C{i}", lw=5, label=literal(name)) for i, name in enumerate(logs)]
    keys = keys if len(logs) > 1 else []
    for label, line, marker in (
        ("training", "--", ""), ("validation", "-", ""), ("lowest validation loss", "", "o"),
    ):  # fmt: skip
        keys.append(Line2D([], [], color=style.GREY, ls=line, marker=marker, label=label))
    figure.legend(
        handles=keys, loc="outside upper center", ncols=min(len(keys), 2 + len(axes[0]) * 2)
    )
    return figure


def lines(
    x: ArrayLike, series: Mapping[str, ArrayLike], *, level: float | None = None, **axis: Any
) -> Figure:
    """One line per series, or per series of several runs (runs, x): their median and range.

    `level` draws a dotted line at that height. `axis` goes to matplotlib's `Axes.set`.
    """
    figure, ax = new_figure(6.6, 3.4)
    x = np.asarray(x)
    for name, values in series.items():
        runs = np.atleast_2d(np.asarray(values, dtype=float))
        marker = "o" if len(x) < 16 else ""
        (line,) = ax.plot(x, np.median(runs, axis=0), marker=marker, ms=4, label=literal(name))
        if len(runs) > 1:
            ax.fill_between(x, runs.min(0), runs.max(0), color=line.get_color(), alpha=0.15, lw=0)
    if level is not None:
        ax.axhline(level, color=style.GREY, linestyle=":")
    ax.set(**axis)
    ax.grid(alpha=0.25)
    if len(series) > 1:
        figure.legend(loc="outside right upper")
    return figure


def bars(values: Mapping[str, float], *, margins: ArrayLike | None = None, **axis: Any) -> Figure:
    """Horizontal bars with their values written beside them, and error bars of ± `margins`."""
    figure, ax = new_figure(6.6, 0.9 + 0.38 * len(values))
    numbers = [float(value) for _, value in values.items()]
    names = [literal(name) for name, _ in values.items()]
    drawn = ax.barh(range(len(names)), numbers, xerr=margins, height=0.6, tick_label=names)
    ax.bar_label(drawn, [f"{n:,.0f}" if abs(n) >= 100 else f"{n:.3g}" for n in numbers], padding=4)
    ax.invert_yaxis()
    ax.margins(x=0.15)
    ax.set(**axis)
    return figure


def histogram(values: ArrayLike, marks: Mapping[str, float] | None = None, **axis: Any) -> Figure:
    """A histogram, with a named vertical line at each of `marks`."""
    figure, ax = new_figure(6.6, 3.0)
    ax.hist(values, bins=60, range=axis.get("xlim"), color=style.SKY)
    for i, (name, position) in enumerate((marks or {}).items()):
        ax.axvline(position, color=f"C{i + 1}", label=literal(name))
    if marks:
        ax.legend()
    ax.set(**axis)
    return figure


def grid(
    values: ArrayLike,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
    *,
    cells: ArrayLike | None = None,
    scale: str | None = None,
    **axis: Any,
) -> Figure:
    """A matrix as coloured squares: blue above zero, orange below.

    `cells` is text to write in the squares, and `scale` the label of a colour bar.
    """
    matrix = np.asarray(values, dtype=float)
    height, width = matrix.shape
    side = 0.55 if cells is not None else 0.3
    figure, ax = new_figure(min(10, 2.4 + side * width), min(6.5, 1.4 + 0.7 * side * height))
    top = float(np.abs(matrix).max()) or 1.0
    signed = bool(matrix.min() < 0)
    colours = style.NEGATIVE_TO_POSITIVE if signed else style.LOW_TO_HIGH
    edges = {"edgecolors": "#DDDDDD", "linewidth": 0.5} if width <= 60 else {}
    image = ax.pcolormesh(
        np.arange(width), np.arange(height), matrix, cmap=colours, vmin=-top * signed, vmax=top,
        **edges,
    )  # fmt: skip
    ax.invert_yaxis()
    for side_axis, labels in ((ax.yaxis, rows), (ax.xaxis, columns)):
        if labels is None:
            side_axis.set_major_locator(MaxNLocator(integer=True))
        else:
            side_axis.set_ticks(range(len(labels)), [literal(label) for label in labels])
    if columns is not None and max(len(str(label)) for label in columns) > 4:
        ax.tick_params("x", rotation=90 if width > 12 else 45)
    if cells is not None:
        for (row, column), cell in np.ndenumerate(np.asarray(cells)):
            ax.text(column, row, literal(cell), ha="center", va="center", fontsize=9)
    if scale:
        figure.colorbar(image, label=scale)
    ax.spines[:].set_visible(False)
    ax.set(**axis)
    return figure


def confusion(score: Any) -> Figure:
    """The confusion matrix of a score. Colour is the share of a row, so that a rare class shows."""
    table = score.confusion
    shares = table.div(table.sum(axis=1).clip(lower=1), axis=0)
    return grid(
        shares,
        table.index.tolist(),
        table.columns.tolist(),
        cells=table if len(table) <= 20 else None,
        scale="row share",
        xlabel="predicted",
        ylabel="true",
    )


def scatter(groups: Mapping[str, tuple[ArrayLike, ArrayLike]], **axis: Any) -> Figure:
    """A cloud of points for each named (x, y)."""
    figure, ax = new_figure(6.6, 3.8)
    for name, (x, y) in groups.items():
        ax.scatter(x, y, s=7, alpha=0.6, linewidths=0, label=literal(name))
    ax.set(**axis)
    if len(groups) > 1:
        figure.legend(loc="outside right upper", markerscale=2.5)
    return figure
