def gini(labels):
    """gini([0, 1]) ist 0.5, gini([1, 1]) ist 0."""
    total = 0
    # Addiere hier die quadrierten Klassenanteile.
    return total
