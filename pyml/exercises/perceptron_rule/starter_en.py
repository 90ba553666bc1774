def update_perceptron(
    weights, threshold, inputs, label, rate
):
    """Return the weights and threshold after learning."""
    # 1. Output: 1 if the weighted sum is at least
    #    threshold, else 0.
    # 2. Error: label - output.
    # 3. Correct each weight, and the threshold.
    return weights, threshold
