import numpy as np

from pyml.algorithms.network import Network
from pyml.algorithms.plane_network import FEATURES, PlaneNetwork, derive


def test_feature_values_match_their_names():
    (values,) = derive(np.array([[2.0, -3.0]]), range(len(FEATURES)))
    assert dict(zip(FEATURES, values, strict=True)) == {
        "x₁": 2,
        "x₂": -3,
        "x₁²": 4,
        "x₂²": 9,
        "x₁x₂": -6,
        "sin x₁": np.sin(2),
        "sin x₂": np.sin(-3),
    }


def test_predict_maps_output_indices_to_classes():
    network = Network([1, 2])
    network.weights = [np.array([[-1.0, 1.0]])]
    model = PlaneNetwork(network, [4], np.array([1, 3]), {})
    assert model.predict(np.array([[1.0, -1.0], [-2.0, -2.0]])).tolist() == [1, 3]
