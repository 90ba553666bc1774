def update_q(q, reward, next_values, rate, discount):
    """update_q(0, 10, [0, 0], 0.5, 0.9) ist 5.0."""
    # 1. Ziel: die Belohnung plus der abgewertete
    #    Wert der besten nächsten Aktion.
    # 2. Rücke q um den Anteil rate darauf zu.
    return q
