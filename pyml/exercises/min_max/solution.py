def scale(values: list[float]) -> list[float]:
    low = min(values)
    high = max(values)
    scaled = []
    for value in values:
        scaled.append((value - low) / (high - low))
    return scaled
