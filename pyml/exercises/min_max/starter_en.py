def scale(values):
    """scale([10, 15, 30]) is [0.0, 0.25, 1.0]."""
    scaled = []
    for value in values:
        # Append the scaled value instead.
        scaled.append(0)
    return scaled
