"""Does scaling help k nearest neighbours to tell three wines apart?"""

import matplotlib.pyplot as plt
from sklearn.datasets import load_wine
from sklearn.metrics import ConfusionMatrixDisplay, accuracy_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = load_wine(return_X_y=True)
models = {
    "raw": KNeighborsClassifier(),
    "scaled": make_pipeline(StandardScaler(), KNeighborsClassifier()),
}

scores = {}
figure, axes = plt.subplots(1, 2, figsize=(6, 3), layout="tight")
for (name, model), ax in zip(models.items(), axes, strict=True):
    answers = cross_val_predict(model, X, y, cv=5)
    scores[name] = accuracy_score(y, answers)
    print(f"{name}: {scores[name]:.1%}")
    ConfusionMatrixDisplay.from_predictions(
        y, answers, ax=ax, colorbar=False
    )
    ax.set_title(name)
plt.show()
