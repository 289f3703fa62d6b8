import numpy as np
import pytest
from sklearn.metrics import r2_score
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVC, LinearSVC

from risklift.core.data.splits import Fold, Split
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.run import run
from risklift.core.methods.balance.batches import make_batches
from risklift.core.methods.models import svm
from risklift.core.methods.models.balanced_forest import BalancedForest
from risklift.core.methods.models.calibration import fit_calibrated
from risklift.core.methods.models.smooth_forms import Network
from risklift.core.methods.models.svm import Svm
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.use.waterfall import waterfall
from tests.examples import loans, risk_recipe, table_of

X = np.random.default_rng(0).normal(size=(600, 4)).astype(np.float32)
SIGNAL = X[:, 0] * X[:, 1] + X[:, 2] + np.random.default_rng(1).normal(0, 0.5, 600)
TWO, THREE = (SIGNAL > 1).astype(int), np.digitize(SIGNAL, [-1, 0.5])


def test_the_exact_svm_gives_the_librarys_margins():
    theirs = SVC(C=2, gamma=1 / X.var(axis=0).sum(), class_weight="balanced").fit(X, TWO)
    ours = Svm(gamma=1.0, cost=2).fit(X, TWO).form_.raw(X)[:, 0]
    assert ours == pytest.approx(theirs.decision_function(X), abs=0.01)


def test_the_approximate_svm_solves_the_librarys_problem_for_each_class():
    form = Svm(gamma=1.0, cost=2, approximate=True).fit(X, THREE).form_
    features = np.cos(X @ form.weights[0] + form.biases[0]) * np.sqrt(2 / 500)
    for label in range(3):
        theirs = LinearSVC(C=2, class_weight="balanced", intercept_scaling=30, dual=False, tol=1e-7)
        margins = theirs.fit(features, label == THREE).decision_function(features)
        assert r2_score(margins, form.raw(X)[:, label]) > 0.999


@pytest.mark.parametrize("approximate", [False, True])
def test_a_row_scores_the_same_alone(approximate):
    form = Svm(approximate=approximate).fit(X, THREE).form_
    alone = np.vstack([form.raw(X[[row]]) for row in range(20)])
    assert np.abs(alone - form.raw(X)[:20]).max() < 1e-9


def test_inner_folds_approximate_whenever_the_final_fit_does(monkeypatch):
    monkeypatch.setattr(svm, "MOST_EXACT_ROWS", 500)
    monkeypatch.setattr(svm, "_exact", None)
    batches = make_batches(X, TWO, [Fold(np.arange(400), np.arange(400, 600))])
    assert not fit_calibrated([Svm()], batches).predictor.holds_rows


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_a_network_scores_as_the_librarys(activation):
    theirs = MLPRegressor(hidden_layer_sizes=(5, 3), activation=activation, max_iter=3)
    theirs.fit(X, SIGNAL)
    ours = Network(tuple(theirs.coefs_), tuple(theirs.intercepts_), activation)
    assert ours.raw(X)[:, 0] == pytest.approx(theirs.predict(X), abs=1e-5)


def test_each_balanced_tree_sees_the_rarest_classs_number_of_every_class():
    trees = BalancedForest(trees=5).fit(X, THREE).form_
    roots = np.cumsum(trees.sizes) - trees.sizes
    assert set(trees.cover[roots]) == {3 * np.bincount(THREE).min()}


@pytest.mark.parametrize("approximate", [False, True])
def test_a_surrogate_explains_the_svm_and_is_saved_with_it(approximate):
    choice = Choice(name="svm", options={"approximate": approximate})
    result = run(risk_recipe(choice, split=Split(kind="hold-out")), table_of(loans(1000)))
    model, new = open_model(model_bytes(result)).model, loans(2000, seed=1)
    surrogate = model.classifier.surrogate
    on_new = r2_score(model.classifier.raw(new), model.classifier.explained_raw(new))
    assert surrogate.fidelity == pytest.approx(on_new, abs=0.02)
    assert surrogate.describe() in result.summary.notes
    assert model.holds_rows != approximate
    found = waterfall(model, new.iloc[[0]])
    assert found.steps[-1].label == "What the surrogate misses"
    total = found.start + sum(step.contribution for step in found.steps)
    assert total == pytest.approx(model.classifier.raw(new)[0, 0])
