def update_perceptron(
    weights: list[float],
    threshold: float,
    inputs: list[float],
    label: int,
    rate: float,
) -> tuple[list[float], float]:
    total = sum(w * x for w, x in zip(weights, inputs))
    output = 1 if total >= threshold else 0
    error = label - output
    new_weights = []
    for w, x in zip(weights, inputs):
        new_weights.append(w + rate * error * x)
    return new_weights, threshold - rate * error
