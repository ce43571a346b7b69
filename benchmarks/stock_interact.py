"""An explorer's figure, drawn the usual way: `interact`, pyplot, and the inline backend."""

from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.depth import DepthExplorer
from lecture_lib.plots.canvas import course_style
from lecture_lib.trees import DecisionTree


def _twin_of(control: Any) -> Any:
    names = ("options",) if hasattr(control, "options") else ("min", "max", "step")
    return type(control)(
        **{name: getattr(control, name) for name in (*names, "value", "description")}
    )


def show_stock(explorer: Explorer) -> None:
    """It is spared the layout and the simulations, and draws a quarter of the pixels."""

    def redraw(**values: Any) -> None:
        own_axes = explorer.axes
        if isinstance(explorer, DepthExplorer):  # the usual way grows a new tree for each depth
            wells = explorer.surveys[values["noise"]]
            DecisionTree(max_depth=values["depth"]).fit(wells.X, wells.y)
        with course_style():
            figure = plt.figure(figsize=explorer.figure.get_size_inches())
            explorer.axes = [figure.add_axes(ax.get_position()) for ax in own_axes]
            explorer.draw_background(**{name: values[name] for name in explorer.rescaled_by})
            sentence = explorer.draw(**values)
            plt.show()
        explorer.axes = own_axes
        print(sentence)

    twins = {name: _twin_of(control) for name, control in explorer.controls.items()}
    display(widgets.interactive(redraw, **twins))
