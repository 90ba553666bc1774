import math


def distance(a, b):
    """distance((0, 0), (3, 4)) is 5.0."""
    total = 0
    # Add up the squared differences here.
    return total
