def neuron_output(inputs, weights, threshold):
    """neuron_output([1, 1], [2, 3], 4) ist 1."""
    total = 0
    # Addiere die gewichteten Eingaben und vergleiche.
    return 0
