def count_outcomes(actual, predicted):
    """[1, 1, 0] and [1, 0, 0] give (1, 0, 1, 1)."""
    tp = fp = fn = tn = 0
    # Add each case to one of the four counts here.
    return tp, fp, fn, tn
