def vote(labels):
    """vote([2, 0, 0, 1]) ist 0."""
    winner = labels[0]
    # Suche hier ein Label mit mehr Stimmen.
    return winner
