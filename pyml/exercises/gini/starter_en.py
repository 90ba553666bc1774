def gini(labels):
    """gini([0, 1]) is 0.5, and gini([1, 1]) is 0."""
    total = 0
    # Add up the squared share of each class here.
    return total
