"""What nearly every lab with scikit-learn needs."""

from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

X, y = load_iris(return_X_y=True)
for model in KNeighborsClassifier(), DecisionTreeClassifier(), SVC(), LogisticRegression():
    cross_val_score(make_pipeline(StandardScaler(), model), X, y)
