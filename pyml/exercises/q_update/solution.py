def update_q(
    q: float,
    reward: float,
    next_values: list[float],
    rate: float,
    discount: float,
) -> float:
    target = reward + discount * max(next_values)
    return q + rate * (target - q)
