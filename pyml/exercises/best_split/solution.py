def gini(labels: list[int]) -> float:
    total = 0.0
    for label in set(labels):
        total += (labels.count(label) / len(labels)) ** 2
    return 1 - total


def best_threshold(
    values: list[float], labels: list[int]
) -> float:
    def score_split(threshold: float) -> float:
        rows = list(zip(values, labels))
        left = [y for x, y in rows if x <= threshold]
        right = [y for x, y in rows if x > threshold]
        total = 0.0
        for part in (left, right):
            total += len(part) * gini(part)
        return total / len(labels)

    ordered = sorted(values)
    candidates = []
    for a, b in zip(ordered, ordered[1:]):
        candidates.append((a + b) / 2)
    return min(candidates, key=score_split)
