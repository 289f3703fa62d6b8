"""What the public estimators promise about their parameters, errors and documentation."""

import doctest
import inspect
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from imblearn.under_sampling import RandomUnderSampler
from sklearn.svm import LinearSVC

from risklift import estimators
from risklift.core.base.errors import UserError
from risklift.core.engine.grid import Grid, Variant
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.estimators import (
    LGWUM,
    DeepQClassifier,
    FFilter,
    FuzzyUnderSampler,
    GeneticNetworkClassifier,
    HybridSelector,
    LRFilter,
    QLearningSelector,
)

PUBLIC = [getattr(estimators, name) for name in estimators.__all__]
ENTRIES = {
    QLearningSelector: (SELECTORS, "q-learning"),
    HybridSelector: (SELECTORS, "hybrid"),
    FFilter: (SELECTORS, "f-filter"),
    LRFilter: (SELECTORS, "lr-filter"),
    FuzzyUnderSampler: (SAMPLERS, "fcm"),
    DeepQClassifier: (MODELS, "dqn"),
    GeneticNetworkClassifier: (MODELS, "ga-ann"),
}
QUICK = {"episodes": 8, "generations": 2, "steps": 64, "max_features": 2}
VERBS = ("fit", "fit_resample", "transform", "predict", "predict_proba", "predict_joint", "score")
METHODS = {
    method.__qualname__: method
    for public in PUBLIC
    for verb in VERBS
    if (method := getattr(public, verb, None)) and method.__module__.startswith("risklift")
}

X = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 3)), columns=["age", "pay", "debt"])
Y, TREATMENT = np.arange(120) % 3 == 0, np.arange(120) % 2


def quick(public, **chosen):
    known = public().get_params()
    return public(**{name: QUICK[name] for name in QUICK if name in known} | chosen)


def fitted(estimator, X=X, y=Y, **more):
    if "treatment" in inspect.signature(estimator.fit).parameters:
        more = {"treatment": TREATMENT} | more
    return estimator.fit(X, y, **more)


def answer(estimator):
    if hasattr(estimator, "get_support"):
        return estimator.get_support()
    if hasattr(estimator, "sample_indices_"):
        return estimator.sample_indices_
    return getattr(estimator, "predict_proba", estimator.predict)(X)


@pytest.mark.parametrize("public", ENTRIES)
def test_the_catalogue_builds_the_public_class_with_its_own_defaults(public):
    catalogue, name = ENTRIES[public]
    built = catalogue.build(name, {}, 0)
    assert type(built) is public
    assert built.get_params() == public().get_params()


@pytest.mark.parametrize("public", ENTRIES)
def test_every_option_is_held_to_the_catalogue(public):
    catalogue, name = ENTRIES[public]
    for option in catalogue[name].options:
        with pytest.raises(TypeError, match=f"“{option.name}” must be"):
            fitted(public(**{option.name: [1]}))
        if option.choices or option.high is not None:
            wrong = "other" if option.choices else option.high + 1
            with pytest.raises(ValueError, match=f"“{option.name}”"):
                fitted(public(**{option.name: wrong}))


def test_a_grid_may_hold_numpy_scalars():
    plain = fitted(QLearningSelector(episodes=5, alpha=1, max_features=2))
    scalars = {"episodes": np.int64(5), "alpha": np.float32(1), "max_features": np.int8(2)}
    assert fitted(QLearningSelector(**scalars)).trace_.kept == plain.trace_.kept


@pytest.mark.parametrize("public", PUBLIC)
def test_every_kind_of_random_state(public):
    first, again = (fitted(quick(public, random_state=np.random.RandomState(3))) for _ in range(2))
    assert np.array_equal(answer(first), answer(again))
    assert answer(fitted(quick(public, random_state=None))).shape == answer(first).shape
    with pytest.raises(ValueError, match="“random_state” cannot be -1"):
        fitted(quick(public, random_state=-1))


def test_no_seed_gives_another_fit_each_time():
    model = quick(GeneticNetworkClassifier, random_state=None)
    assert not np.array_equal(answer(fitted(model)), answer(fitted(model)))


@pytest.mark.parametrize("public", PUBLIC)
def test_the_index_and_the_spelling_of_labels_change_nothing(public):
    index = ["b", "a", "a"] * 40
    expected = answer(fitted(quick(public)))
    named = {"good": "yes"} if public is LGWUM else {}
    for y in (pd.Series(Y, dtype="boolean"), np.where(Y, "yes", "no").tolist()):
        estimator = quick(public, **(named if isinstance(y, list) else {}))
        assert np.array_equal(answer(fitted(estimator, X.set_axis(index), y)), expected)


@pytest.mark.parametrize(
    ("estimator", "given", "sentence"),
    [
        (HybridSelector(max_features=0.5), {}, "“max_features” cannot be 0.5"),
        (HybridSelector(forced_in="pay"), {}, "“forced_in” must be a list"),
        (HybridSelector(), {"y": X["pay"]}, "“y” is continuous"),
        (HybridSelector(), {"y": ["a", "b", None] * 40}, "“y” has blanks"),
        (HybridSelector(), {"groups": [1, 2]}, "“groups” has 2 values but X has 120 rows"),
        (HybridSelector(), {"dates": ["May"] * 120}, "“dates” must hold dates"),
        (HybridSelector(), {"X": X.assign(pay=1j)}, "“pay” holds complex"),
        (FFilter(), {"treatment": None}, "“treatment” is missing"),
        (FFilter(), {"treatment": np.arange(120) % 4}, "“treatment” must hold two values"),
        (FFilter(), {"treatment": Y}, "one class in an arm of “treatment”"),
        (FuzzyUnderSampler(sizes="5"), {}, "sizes “5” do not fit"),
        (DeepQClassifier(stop=-1), {}, "“stop” cannot be -1"),
        (DeepQClassifier(), {"X": X.assign(job="cook")}, "“job” does not hold numbers"),
        (DeepQClassifier(), {"X": X.assign(pay=np.nan)}, "“pay” holds NaN"),
        (DeepQClassifier(), {"sample_weight": -np.ones(120)}, "“sample_weight” must be"),
        (DeepQClassifier(), {"y": ["a", "b", None] * 40}, "“y” has blanks"),
        (LGWUM(LinearSVC()), {}, "“estimator” must have predict_proba"),
        (LGWUM(sampler=LinearSVC()), {}, "“sampler” must have fit_resample"),
        (LGWUM(sampler=RandomUnderSampler(sampling_strategy={0: 0})), {}, "no rows of CN"),
        (LGWUM(good="Stayed"), {}, "“good” is 'Stayed', but the values are False and True"),
    ],
)
def test_a_mistake_is_named(estimator, given, sentence):
    with pytest.raises((ValueError, TypeError), match=sentence):
        fitted(estimator, **given)


def test_a_user_error_is_a_value_error_that_pydantic_does_not_wrap():
    with pytest.raises(ValueError, match=r"^A grid takes variants") as caught:
        Grid(variants=(Variant(),), samplers=({"name": "smote"},))
    assert caught.type is UserError


@pytest.mark.parametrize("thing", [*PUBLIC, *METHODS.values()], ids=lambda one: one.__qualname__)
def test_the_docstring_is_complete_and_its_examples_run(thing):
    text = inspect.getdoc(thing)
    sections = re.split(r"\n(\w+)\n-{3,}\n", text)
    outputs = "Attributes" if inspect.isclass(thing) else "Returns"
    assert sections[1::2] == ["Parameters", outputs, "Examples"]
    described = ", ".join(re.findall(r"^(\w[\w, ]*) : ", sections[2], re.MULTILINE)).split(", ")
    assert described == [name for name in inspect.signature(thing).parameters if name != "self"]
    examples = doctest.DocTestParser().get_doctest(text, {}, thing.__qualname__, None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_catalogues_and_schemas_do_not_load_scikit_learn():
    modules = [f"methods.{one}.catalogue" for one in ("balance", "models", "selection", "uplift")]
    modules += ["tasks.risk.schema", "tasks.uplift.schema"]
    code = "".join(f"import risklift.core.{module}; " for module in modules)
    code += "import sys; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
