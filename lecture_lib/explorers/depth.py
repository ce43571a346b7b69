"""How deep should a tree be?"""

import numpy as np

from lecture_lib.experiments.overfitting import DEPTHS, Survey
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.inputs import require_count
from lecture_lib.plots.canvas import Look, key, key_above
from lecture_lib.plots.marks import ERROR_CURVES, STAR, mark, training_and_validation
from lecture_lib.plots.palette import CHOSEN, GUIDE
from lecture_lib.plots.regions import MAP_KEY, leaf_boxes, well_map, well_sites
from lecture_lib.plots.trees import draw_tree
from lecture_lib.wording import counted

NOISES = {"0%": 0.0, "10%": 0.1, "20%": 0.2, "30%": 0.3}
NOISE_LINE: Look = {"color": GUIDE, "linestyle": ":"}
BEST: Look = STAR | {"markersize": 12}


class DepthExplorer(Explorer):
    """A tree on the wells at one depth: its boxes on the map, its questions and its errors.

    The training wells are dug with `random_state`, and the validation wells with the next seed.
    """

    def __init__(self, random_state: int = 0) -> None:
        require_count(random_state, "random_state", least=0)
        self.surveys = {noise: Survey.of(noise, random_state) for noise in NOISES.values()}
        super().__init__(
            "Three panels: the map of the wells cut into the tree's boxes, the training and "
            "validation error against depth, and the whole tree.",
            {
                "depth": slider("Depth limit", DEPTHS[0], DEPTHS[-1], 1, 2),
                "noise": steps("Label noise", NOISES, 0.2),
            },
            panels=3,
            size=(9, 4.55),
        )

    def draw_background(self) -> None:
        ground, errors, tree = self.axes
        grid = self.figure.add_gridspec(2, 2, width_ratios=(1, 2), height_ratios=(1.65, 1))
        for ax, place in zip(self.axes, (grid[0, 0], grid[1, 0], grid[:, 1]), strict=True):
            ax.set_subplotspec(place)
        well_map(ground)
        ground.set_anchor("W")
        beside = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        key(ground, MAP_KEY, handlelength=1.2, handletextpad=0.4, borderpad=0, **beside)
        tree.set_axis_off()
        errors.set(xlim=(-0.8, DEPTHS[-1] + 1.6), ylim=(-0.05, 0.6))
        errors.set(xticks=DEPTHS[::3], xlabel="depth limit", ylabel="error")
        looks = ERROR_CURVES | {"noise": NOISE_LINE, "best": BEST}
        key_above(errors, looks, ncols=2)

    def draw(self, depth: int, noise: float) -> str:
        ground, errors, tree = self.axes
        survey = self.surveys[noise]
        model, best = survey.trees[depth], int(np.argmin(survey.validation))
        training, validation = survey.training[depth], survey.validation[depth]
        leaf_boxes(ground, model)
        well_sites(ground, survey.X, survey.y)
        draw_tree(tree, model)
        errors.axhline(noise, **NOISE_LINE)
        training_and_validation(errors, DEPTHS, survey.training, survey.validation)
        mark(errors, [depth, depth], [training, validation], markersize=5)
        mark(errors, best, survey.validation[best], **BEST)
        errors.axvline(depth, color=CHOSEN, linewidth=1)
        self.draggable(errors, x="depth")
        self.draggable(errors, y="noise")
        leaves, reached = counted(model.get_n_leaves(), "leaf"), model.get_depth()
        stopped = f" (every leaf is pure by depth {reached})" if reached < depth else ""
        return (
            f"With a depth limit of {depth} the tree has {leaves}{stopped}: training error "
            f"{training:.3f}, validation error {validation:.3f}. The lowest validation error is "
            f"{survey.validation[best]:.3f}, at depth {best}."
        )
