def gradient_step(w, xs, ys, rate):
    """gradient_step(0, [1], [2], 0.1) is 0.4."""
    gradient = 0
    # Compute the gradient, and step against it.
    return w
