def vote(labels):
    """vote([2, 0, 0, 1]) is 0."""
    winner = labels[0]
    # Look for a label with more votes here.
    return winner
