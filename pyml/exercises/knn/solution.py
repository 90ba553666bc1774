import math


def predict(
    points: list[list[float]],
    labels: list[int],
    query: list[float],
    k: int,
) -> int:
    pairs = []
    for point, label in zip(points, labels):
        pairs.append((math.dist(point, query), label))
    pairs.sort()
    votes = [label for _, label in pairs[:k]]
    return max(votes, key=votes.count)
