def update_perceptron(
    weights, threshold, inputs, label, rate
):
    """Gib Gewichte und Schwelle nach dem Lernen zurück."""
    # 1. Ausgabe: 1, wenn die gewichtete Summe
    #    mindestens threshold ist, sonst 0.
    # 2. Fehler: label - Ausgabe.
    # 3. Korrigiere jedes Gewicht und die Schwelle.
    return weights, threshold
