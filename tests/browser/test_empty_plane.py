import pytest

from support.scenes import LAB_IDS, requires_thorough

ADDRESSES = [
    "linear-regression?mode=hand&samples=[]",
    "linear-regression?mode=outlier&samples=[]",
    "linear-regression?mode=descent&samples=[]",
    "linear-regression?mode=classification&points=[]",
    "logistic-regression?mode=perceptron&points=[]",
    "logistic-regression?mode=logistic&points=[]",
    "naive-bayes?points=[]",
    "forest?mode=tree&points=[]",
    "forest?mode=boosting&points=[]",
    "svm?mode=margin&points=[]",
    "svm?mode=lift&lift_points=[]",
    "network?points=[]",
    "tree?mode=ask&points=[]",
    "tree?mode=grow&points=[]",
    "tree?mode=build&points=[]",
]


@pytest.mark.parametrize(
    "address", [address for address in ADDRESSES if address.split("?")[0] in LAB_IDS]
)
@requires_thorough
def test_plane_keeps_its_bounding_box_without_points(open_lab, address):
    def get_plane_box(address):
        page = open_lab(address, "de")
        page.set_viewport_size({"width": 1024, "height": 768})
        page.wait_for_timeout(200)
        return page.locator(".plane .surface").first.bounding_box()

    address_with_points = address.rpartition("&")[0] or address.partition("?")[0]
    assert get_plane_box(address) == pytest.approx(get_plane_box(address_with_points), abs=1)
