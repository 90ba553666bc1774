import math


def distance(a, b):
    """distance((0, 0), (3, 4)) ist 5.0."""
    total = 0
    # Addiere hier die quadrierten Differenzen.
    return total
