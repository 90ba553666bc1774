"""The own-data lab from a file to a download, and `pyml compare`."""

import io
import json
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from joblib.parallel import ThreadingBackend
from sklearn.linear_model import LogisticRegression

import pyml
from pyml.bridge.responses import compute_response
from pyml.commands.main import main
from pyml.labs.own_data import experiment, scatter_view
from pyml.params.tables import make_page_file
from pyml.registry import find_lab
from pyml.runner import Runner
from support.passengers import FEATURES, make_passengers
from support.scenes import THOROUGH, check_scene, find_nodes, get_page_response

LAB = find_lab("own-data")
TABLE = make_passengers(120)
FAST_VALUES = {"table": TABLE, "algorithm": "linear"}
AMBIGUOUS_FILE = make_page_file("sums.txt", b"a\tb\n1.234\tx\n2.345\ty\n")


def get_text_keys(values):
    return {text["key"] for text in find_nodes(check_scene(LAB, values)["scene"], {"Text"})}


def apply_action(action, values):
    """Return the values after `action`, with files encoded as the page sends them."""
    changes = compute_response(LAB.id, values, action)["changes"]
    for name in ("table", "upload"):
        if form := changes.get(name):
            changes[name] = form | {"bytes": np.frombuffer(form["bytes"], np.uint8)}
    return values | changes


@pytest.fixture
def run_compare(tmp_path, capsys):
    file = tmp_path / "list.csv"
    TABLE.to_csv(file, index=False, sep=";", decimal=",")

    def run_command(*options, code=0):
        assert main(["compare", str(file), "--lang", "en", *options]) == code
        output = capsys.readouterr()
        return output.err if code else output.out

    return run_command


def test_ambiguous_upload_replaces_the_table_only_after_correction():
    values = apply_action("read", {"table": TABLE, "upload": AMBIGUOUS_FILE})
    assert values["table"] is TABLE
    assert {"error.table.which_decimal", "refused.unchanged"} <= get_text_keys(values)
    values = apply_action("read", values | {"correction": {"decimal": ","}})
    assert values["upload"] is None
    assert LAB.get_param("table").clean(values["table"]).frame["a"].tolist() == [1234, 2345]


def test_correcting_a_kind_keeps_the_target():
    values = {"table": TABLE, "target": "Fare", "correction": {"kinds": {"Pclass": "category"}}}
    changes = compute_response(LAB.id, values, "read")["changes"]
    assert (changes["target"], changes["table"]["kinds"]["Pclass"]) == ("Fare", "category")


@pytest.mark.parametrize("name", ["target", "features", "case"])
def test_unknown_column_raises_input_error(name):
    invalid = {"target": "Aeg", "features": ["Aeg"], "case": {"Aeg": "1"}}[name]
    with pytest.raises(pyml.InputError, match="no column 'Aeg'"):
        pyml.run(LAB.id, table=TABLE, **{name: invalid})


def test_case_and_new_rows_get_the_pipeline_predictions():
    case = {"Pclass": 1, "Sex": "Female ", "Age": "8,5"}
    run = pyml.run(LAB.id, **FAST_VALUES, case=case, language="de")
    assert (run["cases"]["Age"][0], run.result["predictions"]) == (8.5, [1])

    new_rows = make_passengers(40, seed=1).drop(columns="Survived").assign(Name="=1+1")
    values = FAST_VALUES | {"stage": "predict", "new_rows": new_rows[new_rows.columns[::-1]]}
    expected = run.models["final"].predict(new_rows.fillna({"Embarked": ""})).tolist()
    assert len(set(expected)) == 2
    for kind, read in ("xlsx", partial(pd.read_excel, engine="openpyxl")), ("csv", pd.read_csv):
        saved = read(io.BytesIO(compute_response(LAB.id, values, kind)["download"]["contents"]))
        assert saved["Survived (predicted)"].tolist() == expected
        assert saved["Name"][0] == ("'=1+1" if kind == "csv" else "=1+1")
    with pytest.raises(pyml.InputError, match="lacks 'Fare'"):
        pyml.run(LAB.id, **FAST_VALUES, new_rows=new_rows.drop(columns="Fare"))


def test_out_of_range_case_shows_a_warning():
    values = FAST_VALUES | {"stage": "predict"}
    assert "predict.outside" not in get_text_keys(values | {"case": {"Age": "30"}})
    assert "predict.outside" in get_text_keys(values | {"case": {"Age": "300"}})


def test_case_is_marked_in_the_scatter_plot():
    def get_marker_positions(**values):
        scene = check_scene(LAB, FAST_VALUES | {"stage": "predict"} | values)["scene"]
        marks = [mark for mark in find_nodes(scene, {"Labels"}) if mark["text"] == ["?"]]
        return [(mark["x"], mark["y"]) for mark in marks]

    split = pyml.run(LAB.id, **FAST_VALUES).models["split"]
    median = TABLE["Fare"].iloc[split.training].median()
    assert get_marker_positions(across="Age", up="Fare", case={"Age": "30"}) == [
        pytest.approx((30, median))
    ]
    assert get_marker_positions(across="Age", up="Sex") == []
    [(_, fare)] = get_marker_positions(target="Fare", across="Age", up="Fare")
    predicted = pyml.run(LAB.id, **FAST_VALUES, target="Fare").result["predictions"][0]
    assert fare == pytest.approx(predicted, rel=1e-4)


@pytest.mark.parametrize("target", ["Survived", "Fare"])
def test_send_points_excludes_the_test_rows(target):
    values = {"table": TABLE, "target": target, "across": "Pclass", "up": "Sex", "taker": "tree"}
    handover = compute_response(LAB.id, values, "send_points")["handover"]
    note = compute_response(LAB.id, values | {"stage": "scatter"})["scene"].stage.children[-1].text
    assert (handover.lab, handover.values["origin"][:2]) == ("tree", ["Pclass", "Sex"])
    assert len(handover.values["points"]) == note.args["count"] < 100
    assert {point[2] for point in handover.values["points"]} == {0, 1}
    check_scene(find_lab(handover.lab), handover.values)


def test_texts_are_sent_to_the_spam_lab():
    spam = find_lab("spam")
    limits = spam.get_param("messages").limit, spam.get_param("messages").length
    assert limits == (scatter_view.MAX_MESSAGE_COUNT, scatter_view.MAX_MESSAGE_LENGTH)
    texts = [f"win {count} free prizes" for count in range(6)] + ["see you at school"]
    table = pd.DataFrame({"text": texts, "label": ["Spam"] * 6 + ["ham"]})
    handover = compute_response(LAB.id, {"table": table}, "send_texts")["handover"]
    assert (handover.values["messages"], handover.values["labels"]) == (texts, [1] * 6 + [0])
    check_scene(spam, handover.values)


@pytest.mark.parametrize(("target", "algorithm"), [("kind", "svm"), ("n", "baseline")])
def test_edge_case_columns_render_on_every_tab(target, algorithm):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "kind": np.repeat(list("abcdefgh"), 6),
            "n": rng.normal(size=48) * 1e-9,
            "when": pd.to_datetime(rng.integers(9999, size=48), unit="D").where(np.arange(48) > 3),
            "empty": np.nan,
            "<b>": [f"{index}" + "ä" * 300 if index % 9 else None for index in range(48)],
        }
    )
    table["when"] = (
        table["when"].dt.as_unit("us").mask(table.index == 9, np.datetime64("9999-12-31"))
    )
    values = {"table": table, "target": target, "features": list(table), "algorithm": algorithm}
    for aspect in LAB.get_param("aspect").options:
        assert "computing" not in get_text_keys(values | {"stage": "explain", "aspect": aspect})
    for feature in table:
        get_text_keys(values | {"stage": "explain", "aspect": "influence", "feature": feature})
        get_text_keys(values | {"stage": "scatter", "across": feature})
    assert "test.cv" in get_text_keys(values | {"stage": "test", "open_test": True})
    assert pyml.run(LAB.id, **values, case={"<b>": "", "when": "2001-02-03"}).result["predictions"]
    get_text_keys(values | {"stage": "predict"})


def test_scenes_stay_small_with_many_columns():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 500)).round(2)).add_prefix("c")
    for stage in LAB.get_param("stage").options:
        scene = get_page_response(LAB, {"table": table, "stage": stage}, seconds=0)["scene"]
        assert len(json.dumps(scene)) < 100_000, stage


def test_compare_reports_what_the_lab_computes(run_compare):
    report = json.loads(run_compare("--target", "Survived", "--json"))
    assert report["scores"] == pyml.run(LAB.id, **FAST_VALUES).result["scores"]
    assert report["features"] == FEATURES
    assert report["left_out"] == {"PassengerId": "identifier", "Name": "names"}
    assert '"test"' not in json.dumps(report)


def test_compare_follows_its_options(run_compare):
    options = ["--keep", "Name", "--drop", "Age", "--open-test", "--model", "knn", "--lang", "de"]
    text = run_compare("--target", "Fare", *options)
    assert re.search("aus: Survived, Pclass, Name, Sex, SibSp", text)
    assert re.search(r"PassengerId – Weggelassen.*\nName – Vorsicht", text)
    assert re.search(r"Naive Bayes +nur für Klassen", text)
    assert re.search(r"Optimiert: kNN.*\nTest: -?\d,\d{3}", text)


def test_compare_reports_input_errors(run_compare):
    assert "no column 'Fair'" in run_compare("--target", "Fair", code=2)
    assert "at least two classes" in run_compare("--target", "Name", code=2)
    assert "does not hold numbers" in run_compare("--target", "Sex", "--task", "regression", code=2)


def test_only_the_fits_go_to_the_parallel_backend():
    submitted = []

    class RecordingBackend(ThreadingBackend):
        def submit(self, batch, callback=None):
            submitted.extend(function.__name__ for function, *_ in batch.items)
            return super().submit(batch, callback)

    split, models = pyml.run(LAB.id, **FAST_VALUES).models["split"], {"": LogisticRegression()}
    sequential = [*experiment.cross_validate(split, models, None)][-1]
    with parallel_config(RecordingBackend(), n_jobs=2):
        assert [*experiment.cross_validate(split, models, None)][-1] == sequential
    assert submitted == ["fit_and_score"] * 5


@pytest.mark.skipif(not THOROUGH, reason="PYML_THOROUGH is not set")
def test_a_dask_cluster_computes_the_same_scores():
    from distributed import Client, LocalCluster, get_task_stream

    expected = pyml.run(LAB.id, **FAST_VALUES).result
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(host="127.0.0.1", **options) as cluster,
        Client(cluster),
        get_task_stream() as tasks,
        parallel_config("dask"),
    ):
        actual = Runner(LAB).run(FAST_VALUES).result
    assert {"fit_and_score", "_fit_and_score"} <= {
        re.search(r"of_(\w+?)_\d+_calls", task["key"])[1] for task in tasks.data
    }
    assert (actual["scores"], actual["search"]) == (expected["scores"], expected["search"])


def test_the_sheet_of_a_second_file_can_be_chosen():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as workbook:
        for name, rows in ("May", 5), ("June", 3):
            TABLE.head(rows).to_excel(workbook, sheet_name=name, index=False)
    form = make_page_file("new.xlsx", file.getvalue(), sheet="June")
    scene = check_scene(LAB, FAST_VALUES | {"stage": "predict", "new_rows": form})["scene"]
    (select,) = (part for part in find_nodes(scene, {"Select"}) if part.get("keys") == ["sheet"])
    assert (select["options"], select["chosen"]) == (["May", "June"], "June")
    assert len(next(find_nodes(scene, {"Sheet"}))["rows"]) == 3


def test_median_date_placeholder_has_no_time():
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(120) * 7 % 120 * 3, "D")
    values = FAST_VALUES | {
        "table": TABLE.assign(Day=days),
        "features": ["Day"],
        "stage": "predict",
    }
    (field,) = find_nodes(get_page_response(LAB, values)["scene"], {"Field"})
    assert (field["placeholder"]["key"], field["placeholder"]["args"]["year"]) == (
        "format.date",
        "2024",
    )


@pytest.mark.parametrize("rare", ["a", "z"])
def test_binary_roc_curve_uses_the_minority_class(rare):
    table = TABLE.assign(Ill=np.where(np.arange(120) % 4, "m", rare))
    scene = get_page_response(
        LAB, FAST_VALUES | {"table": table, "target": "Ill", "stage": "explain"}
    )["scene"]
    areas = [text for text in find_nodes(scene, {"Text"}) if text["key"] == "errors.area"]
    assert [text["args"]["name"] for text in areas] == [rare]


def test_predict_tab_shows_the_test_score_once_open():
    assert "predict.cv" in get_text_keys(FAST_VALUES | {"stage": "predict"})
    assert "predict.test" in get_text_keys(FAST_VALUES | {"stage": "predict", "open_test": True})
