import math


def k_means_step(points, centres):
    """Return the new centres, as a list of (x, y)."""
    # 1. Give each point to its nearest centre:
    #    math.dist(point, centre).
    # 2. Move each centre to the mean of its points.
    return centres
