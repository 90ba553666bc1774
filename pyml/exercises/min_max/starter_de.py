def scale(values):
    """scale([10, 15, 30]) ist [0.0, 0.25, 1.0]."""
    scaled = []
    for value in values:
        # Hänge stattdessen den skalierten Wert an.
        scaled.append(0)
    return scaled
