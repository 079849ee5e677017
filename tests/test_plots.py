"""The matplotlib plots."""

import matplotlib.pyplot as plt
import pytest

import streamclust as sc

HOSTILE = "<script>alert(2)</script> $x^$"


@pytest.mark.parametrize("k", [1, 5, 200])
def test_plots_take_axes_and_stay_legible(wire, k):
    model = sc.StreamClustering(k).fit(wire).rename(0, HOSTILE[-20:])
    for draw in (sc.plot_timeline, sc.plot_map, lambda model, ax: sc.plot_bursts(model.bursts_, ax)):
        figure, axes = plt.subplots(figsize=(9, 8))
        assert draw(model, axes) is axes
        figure.canvas.draw()
        boxes = [label.get_window_extent() for label in (axes.texts or axes.get_yticklabels())]
        assert boxes and all(box.count_overlaps(boxes) == 1 for box in boxes)
        plt.close(figure)
