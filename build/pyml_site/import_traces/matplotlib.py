"""The usual kinds of figure, as SVG and PNG."""

import io

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np

grid = np.arange(9.0).reshape(3, 3)
for backend in "agg", "svg":
    mpl.use(backend)
    figure, (left, right) = plt.subplots(1, 2, layout="constrained")
    left.plot(grid[0], label="Größe $x^2$")
    left.scatter(grid[0], grid[1], c=grid[2])
    left.bar(["a", "b"], [1, 2])
    left.hist(grid[0])
    left.boxplot(grid)
    left.legend()
    left.set_title("bold", weight="bold")
    right.contourf(grid)
    figure.colorbar(right.imshow(grid))
    for kind in "svg", "png":
        figure.savefig(io.BytesIO(), format=kind, bbox_inches="tight")
