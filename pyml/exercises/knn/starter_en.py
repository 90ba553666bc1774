import math


def predict(points, labels, query, k):
    """Return the label that the k nearest choose."""
    # 1. Find each point's distance to query:
    #    math.dist(point, query).
    # 2. Take the labels of the k nearest points.
    # 3. Return the most frequent of them.
    return labels[0]
