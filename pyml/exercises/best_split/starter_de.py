def gini(labels):
    total = 0
    for label in set(labels):
        total += (labels.count(label) / len(labels)) ** 2
    return 1 - total


def best_threshold(values, labels):
    """[1, 2, 6] mit den Labels [0, 0, 1] ergibt 4.0."""
    ordered = sorted(values)
    best = (ordered[0] + ordered[1]) / 2
    # Probiere hier die übrigen Schwellen.
    return best
