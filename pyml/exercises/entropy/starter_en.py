import math


def entropy(labels):
    """entropy([0, 1]) is 1.0; entropy([1, 1]) is 0."""
    total = 0
    # Subtract a term for each class here.
    return total
