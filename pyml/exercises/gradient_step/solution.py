def gradient_step(
    w: float,
    xs: list[float],
    ys: list[float],
    rate: float,
) -> float:
    total = 0.0
    for x, y in zip(xs, ys):
        total += 2 * (w * x - y) * x
    gradient = total / len(xs)
    return w - rate * gradient
