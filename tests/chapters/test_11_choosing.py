import re
from textwrap import dedent

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import kmlearn as km
from kmlearn import datasets
from kmlearn.site.sources import DOCS_DIRECTORY
from tests.support.pages import get_page_values

PENGUIN_COLUMNS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/11-choosing.md")


def get_visible_code(start_heading, end_heading):
    """Return the visible Python blocks between `start_heading` and `end_heading`."""
    text = (DOCS_DIRECTORY / "chapters/11-choosing.md").read_text(encoding="utf-8")
    section = text[text.index(start_heading) : text.index(end_heading)]
    return [dedent(code) for code in re.findall(r"(?s)```python(?: run)?\n(.*?)```", section)]


def run_recipe(replacements):
    """Run the recipe in an empty namespace, after applying the text `replacements`."""
    code = "".join(get_visible_code("## A real table", "## Things to try"))
    for old, new in replacements.items():
        assert old in code
        code = code.replace(old, new)
    namespace = {}
    exec(code, namespace)
    plt.close("all")
    return namespace


def get_successful_methods(page, shape):
    return {name for name, scores in page.scores.items() if scores[shape] >= page.MIN_GOOD_SCORE}


def test_which_methods_recover_which_shapes(page):
    assert get_successful_methods(page, "Blobs") == set(page.grid)
    assert get_successful_methods(page, "Touching") == {"k-means", "k-medians", "k-medoids"}
    assert get_successful_methods(page, "Outliers") == {"k-medians", "k-medoids", "DBSCAN"}
    assert get_successful_methods(page, "Rings") == {"single", "DBSCAN"}
    for shape in ("Stretched", "Unequal"):
        assert get_successful_methods(page, shape) == {"single", "Gaussian mixture", "DBSCAN"}


def test_touching_blobs_become_one_cluster_or_noise(page):
    assert np.bincount(page.grid["single"]["Touching"]).max() > 140
    assert np.mean(page.grid["DBSCAN"]["Touching"] < 0) > 0.2


def test_outliers_become_a_cluster_or_noise(page):
    assert page.grid["DBSCAN"]["Outliers"][-2:].tolist() == [-1, -1]
    for method in set(page.grid) - get_successful_methods(page, "Outliers"):
        labels = page.grid[method]["Outliers"]
        assert labels[-1] not in labels[:-2]


def test_kmeans_splits_the_large_group(page):
    labels, is_large = page.grid["k-means"]["Unequal"], page.shapes["Unequal"].labels == 0
    assert len(set(labels[~is_large])) == 1
    assert np.sort(np.bincount(labels[is_large]))[-2] > 40


def test_the_radius_separates_the_rings(page):
    assert km.adjusted_rand(page.by_radius.labels, datasets.rings().labels) == 1


def test_the_kmlearn_and_scikit_learn_tabs_agree():
    actual, expected = {"X": datasets.iris().X}, {"X": datasets.iris().X}
    blocks = get_visible_code("## The same calls", "## Many features")
    for code, namespace in zip(blocks, [actual, expected], strict=True):
        exec(code, namespace)
    assert actual["widths"] == pytest.approx(expected["widths"])
    assert expected["fit"].inertia_ == pytest.approx(actual["fit"].tot_withinss, rel=0.02)
    for name in ("labels", "by_height", "by_density"):
        assert km.adjusted_rand(actual[name], expected[name]) == 1
    assert actual["agreement"] == pytest.approx(expected["agreement"])


def test_the_projection_keeps_most_of_the_variance_of_iris_only(page):
    assert page.compute_projected_fraction(page.flowers) > 0.95
    assert page.compute_projected_fraction(page.images) < 0.5


def test_distances_concentrate_as_the_dimension_grows(page):
    ratios = list(page.distance_ratios.values())
    assert ratios == sorted(ratios)
    assert ratios[0] < 0.1 < 0.8 < ratios[-1]


def test_only_cosine_distance_groups_documents_by_subject(page):
    euclidean_labels, cosine_labels = (
        km.cut(km.linkage(page.word_counts, "average", metric=metric), 2)
        for metric in ("euclidean", "cosine")
    )
    assert euclidean_labels[0] == euclidean_labels[2]
    assert cosine_labels.tolist() == [0, 0, 1, 1]


def test_the_silhouette_narrowly_disagrees_with_the_elbow(page):
    assert (page.elbow_k, page.silhouette_k) == (page.k, 2)
    assert page.widths[0] - page.widths[1] < 0.03


def test_the_other_methods_agree_with_kmeans(page):
    for labels in page.other_labels.values():
        assert km.adjusted_rand(page.fit.labels, labels) > 0.85


def test_the_cluster_names_match_the_survey(page):
    purposes = pd.crosstab(page.data["cluster"], page.known).idxmax(axis=1)
    clusters = [page.commuters, page.leisure_riders, page.couriers]
    assert purposes[clusters].tolist() == ["commuting", "leisure", "delivery"]
    assert page.profile["age"].idxmin() == page.couriers
    assert page.profile["km_per_year"].idxmin() == page.leisure_riders


def test_each_preprocessing_step_raises_the_score(page):
    scores = list(page.stage_scores.values())
    assert np.diff(scores).min() > 0.05
    assert scores[-1] == pytest.approx(page.recipe_score)


def test_one_hot_columns_lower_the_score_only_when_standardized(page):
    assert page.scaled_one_hot_score < page.recipe_score - 0.25
    assert page.one_hot_score == pytest.approx(page.recipe_score, abs=0.02)


def test_new_rows_need_the_training_statistics(page):
    assert set(km.assign(km.zscore(page.new), page.fit.centers)) == {0, 1, 2}
    assert set(page.fit.predict((page.new - page.means) / page.deviations)) == {0}


def test_the_pipeline_keeps_the_labels_and_predicts_the_described_riders(page):
    assert np.array_equal(page.pipeline.predict(page.data), page.fit.labels)
    expected = [page.commuters, page.leisure_riders, page.couriers]
    assert page.pipeline.predict(page.new_rows).tolist() == expected


def test_the_recipe_runs_as_a_script_and_saves_every_row(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_recipe({})
    saved, original = pd.read_csv("clustered.csv"), pd.read_csv(datasets.riders_csv())
    assert saved["rider_id"].equals(original["rider_id"])
    assert np.array_equal(saved["cluster"], page.fit.labels)


def test_the_recipe_runs_on_the_penguins(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = run_recipe(
        {
            "riders_csv": "penguins_csv",
            '{"age": {999: np.nan}}': "{}",
            '["age", "ride_minutes", "weekend_pct", "km_per_year"]': repr(PENGUIN_COLUMNS),
            'skewed = ["km_per_year"]': "skewed = []",
            '"survey"': '"species"',
            '["district", "payment"]': '["island", "sex"]',
        }
    )
    score = km.adjusted_rand(namespace["known"], namespace["fit"].labels)
    assert score == pytest.approx(page.scaled_penguin_score)
    assert score > page.raw_penguin_score + 0.3


def test_single_linkage_finds_the_gentoos_and_an_outlier(page):
    counts = pd.crosstab(page.single_labels, page.penguins["species"])
    assert counts.sum(axis=1).min() == 1
    assert [0, 0, 123] in counts.to_numpy().tolist()
