def neuron_output(
    inputs: list[float],
    weights: list[float],
    threshold: float,
) -> int:
    total = 0.0
    for x, w in zip(inputs, weights):
        total += x * w
    return 1 if total >= threshold else 0
