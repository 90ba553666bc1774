import random


def split(rows, test_count):
    """split([1, 2, 3], 1) kann ([3, 1], [2]) sein."""
    # Lege hier test_count zufällige Zeilen in test.
    train = rows
    test = []
    return train, test
