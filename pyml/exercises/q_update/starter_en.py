def update_q(q, reward, next_values, rate, discount):
    """update_q(0, 10, [0, 0], 0.5, 0.9) is 5.0."""
    # 1. Target: the reward, plus the discounted
    #    value of the best next action.
    # 2. Move q towards it, by the share rate.
    return q
