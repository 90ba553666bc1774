import math


def entropy(labels: list[int]) -> float:
    total = 0.0
    for label in set(labels):
        share = labels.count(label) / len(labels)
        total -= share * math.log2(share)
    return total
