def roc_point(
    scores: list[float],
    labels: list[int],
    threshold: float,
) -> tuple[float, float]:
    tp = fp = 0
    for score, label in zip(scores, labels):
        if score >= threshold:
            if label == 1:
                tp += 1
            else:
                fp += 1
    fpr = fp / labels.count(0)
    tpr = tp / labels.count(1)
    return fpr, tpr
