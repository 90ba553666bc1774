def neuron_output(inputs, weights, threshold):
    """neuron_output([1, 1], [2, 3], 4) is 1."""
    total = 0
    # Add up the weighted inputs, and compare.
    return 0
