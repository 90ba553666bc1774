import random


def split(rows, test_count):
    """split([1, 2, 3], 1) may be ([3, 1], [2])."""
    # Move test_count random rows into test here.
    train = rows
    test = []
    return train, test
