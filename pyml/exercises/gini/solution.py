def gini(labels: list[int]) -> float:
    total = 0.0
    for label in set(labels):
        share = labels.count(label) / len(labels)
        total += share ** 2
    return 1 - total
