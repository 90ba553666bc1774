import math


def entropy(labels):
    """entropy([0, 1]) ist 1.0, entropy([1, 1]) ist 0."""
    total = 0
    # Zieh hier für jede Klasse einen Term ab.
    return total
