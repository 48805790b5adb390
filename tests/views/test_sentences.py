import kmlearn as km
from kmlearn.views.recording import create_recording
from tests.support.runs import RUNS, X


def get_sentences(points, steps):
    return [frame["sentence"] for frame in create_recording(points, steps)["frames"]]


def test_lloyd_sentences_quote_each_steps_values():
    sentences = get_sentences([0, 2, 3, 10], km.lloyd_steps([0, 2, 3, 10], [0, 2]))
    assert sentences[:3] == [
        "Each of the 4 points is assigned to its nearest centre. The cost is 65.",
        "Each centre moves to the centroid of its cluster. Centre 1 moves farthest, by 3. "
        "The cost falls from 65 to 38.",
        "Iteration 2 reassigns 1 point (ringed) that a Voronoi boundary has crossed. "
        "The cost falls from 38 to 33.",
    ]
    assert sentences[-1].startswith(
        f"Iteration {km.lloyd([0, 2, 3, 10], [0, 2]).n_iter} changes no"
    )


def test_a_run_that_reaches_max_iter_is_not_called_converged():
    steps = km.lloyd_steps([0, 2, 3, 10], [0, 2], max_iter=1)
    assert "converged" not in get_sentences([0, 2, 3, 10], steps)[-1]


def test_a_run_without_its_first_step_is_described_as_partial():
    assert "middle of a run" in get_sentences(X, list(RUNS["lloyd"](X))[1:])[0]


def test_a_draw_is_described_with_its_probability():
    assert "probability 90%" in get_sentences([0, 1, 3], km.kmeanspp_steps([0, 1, 3], 2, rng=2))[1]


def test_a_swap_is_described_with_its_cost_reduction():
    points = [0, 1, 2, 10, 11, 12]
    sentence = get_sentences(points, km.kmedoids_steps(points, 2, init=[2, 4]))[1]
    assert sentence.startswith("The medoid at row 2 (dashed) is swapped for row 1")
    assert "saves 1.00: the cost falls from 5.00 to 4.00" in sentence


def test_measured_points_are_counted():
    steps = list(RUNS["skipping"](X))
    frame = create_recording(X, steps)["frames"][-1]
    assert frame["measuredRows"] == steps[-1].measured.tolist()
    assert f"distances for {len(steps[-1].measured)} of the 20" in frame["sentence"]


def test_faulty_user_steps_are_described():
    assert "NaN" in get_sentences([1, 2], [([0, 1], [[1], [float("nan")]])])[0]
    assert "one cluster already" in get_sentences([1, 2, 3], [([0], [1], 1), ([0], [1], 0)])[1]


def test_dbscan_names_noise_only_in_the_last_step():
    points = [0, 1, 2, 3, 10]
    steps = list(km.dbscan_steps(points, 1, min_samples=3))
    sentences = get_sentences(points, steps)
    assert "holds for 2 of the 5 points" in sentences[0]
    assert sentences[2].endswith("row 1 adds 1 core point and 1 border point to cluster 0.")
    assert sentences[3].endswith("The result is 1 cluster and 1 noise point.")
    assert not any("noise" in sentence for sentence in get_sentences(points, steps[:-1]))


def test_dbscan_without_core_points_has_one_frame():
    (sentence,) = get_sentences([0, 5], km.dbscan_steps([0, 5], 1, min_samples=2))
    assert sentence.endswith("0 clusters and 2 noise points.")


def test_em_alternates_and_never_reports_a_falling_likelihood():
    sentences = get_sentences(X, RUNS["mixture"](X))
    assert all(sentence.startswith("The M step") for sentence in sentences[::2])
    assert all(sentence.startswith("The E step") for sentence in sentences[1::2])
    assert not any("falls" in sentence for sentence in sentences)
