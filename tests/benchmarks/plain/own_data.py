"""The comparison of `own-data`, for the passengers' table, as a textbook would compute it."""

import io

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def main(csv):
    table = pd.read_csv(io.StringIO(csv))
    numbers, categories = ["Pclass", "Age", "SibSp", "Parch", "Fare"], ["Sex", "Embarked"]
    X, _, y, _ = train_test_split(
        table[numbers + categories],
        table["Survived"],
        test_size=0.2,
        stratify=table["Survived"],
        random_state=0,
    )
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
    )
    for model in (
        DummyClassifier(),
        LogisticRegression(max_iter=200),
        KNeighborsClassifier(),
        GaussianNB(var_smoothing=0.01),
        DecisionTreeClassifier(max_depth=5, random_state=0),
        RandomForestClassifier(50, random_state=0),
        HistGradientBoostingClassifier(max_iter=50, max_depth=4, random_state=0),
        SVC(),
        MLPClassifier((16,), alpha=0.1, learning_rate_init=0.02, max_iter=40, random_state=0),
    ):
        cross_val_score(make_pipeline(prepare, model), X, y, cv=5)
