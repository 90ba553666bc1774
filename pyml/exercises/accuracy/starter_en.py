def accuracy(actual, predicted):
    """accuracy([0, 1, 1, 0], [0, 1, 0, 0]) is 0.75."""
    correct_count = 0
    # Count the right predictions here.
    return correct_count
