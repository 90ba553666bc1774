def accuracy(actual, predicted):
    """accuracy([0, 1, 1, 0], [0, 1, 0, 0]) ist 0.75."""
    correct_count = 0
    # Zähle hier die richtigen Vorhersagen.
    return correct_count
