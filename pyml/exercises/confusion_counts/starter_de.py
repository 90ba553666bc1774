def count_outcomes(actual, predicted):
    """[1, 1, 0] und [1, 0, 0] ergeben (1, 0, 1, 1)."""
    tp = fp = fn = tn = 0
    # Zähle hier jeden Fall zu einer der vier Zahlen.
    return tp, fp, fn, tn
