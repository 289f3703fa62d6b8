"""Six models by four samplers on one hold-out, against imbalanced-learn pipelines.

python -m benchmarks.rare_event_grid [ROWS]
"""

import resource
import sys

from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

from benchmarks.common import heading, row, table_of, timed
from risklift.core.data.splits import Split, outer_folds
from risklift.core.data.target_choice import resolve_target
from risklift.core.engine.compare import compare
from risklift.core.engine.grid import Grid
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import Recipe, with_roles
from risklift.core.engine.run import experiment_on
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.tasks.risk.task import RiskTask
from risklift.sample_data.loans import loan_book

STUDY_ROWS = 83_732
FEATURES = MODELS["svm"].settings({})["features"]
PEER_SAMPLERS = {
    "none": list,
    "smote": lambda: [SMOTE(random_state=0)],
    "oversample": lambda: [RandomOverSampler(random_state=0)],
    "undersample": lambda: [RandomUnderSampler(random_state=0)],
}
PEER_MODELS = {
    "logistic": lambda: [LogisticRegression()],
    "tree": lambda: [DecisionTreeClassifier(random_state=0)],
    "forest": lambda: [RandomForestClassifier(n_jobs=2, random_state=0)],
    "svm": lambda: [
        RBFSampler(gamma="scale", n_components=FEATURES, random_state=0),
        LinearSVC(random_state=0),
    ],
    "lightgbm": lambda: [LGBMClassifier(n_jobs=2, random_state=0, verbose=-1)],
    "xgboost": lambda: [XGBClassifier(n_jobs=2, random_state=0)],
}


def peer_auc(training, test, sampler, model):
    numbers = list(training.features.select_dtypes("number"))
    encoding = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        remainder=OneHotEncoder(handle_unknown="ignore"),
        # Dense inputs, as the samplers and forests are much slower on sparse ones.
        sparse_threshold=0,
    )
    pipeline = make_pipeline(encoding, *PEER_SAMPLERS[sampler](), *PEER_MODELS[model]())
    pipeline.fit(training.features, training.outcome.labels)
    return float(get_scorer("roc_auc")(pipeline, test.features, test.outcome.labels))


def main(rows):
    table = table_of(loan_book(rows))
    target = resolve_target(table, "over_90_days_late", ["Yes"], [])
    grid = Grid(
        samplers=[Choice(name=name) for name in PEER_SAMPLERS],
        models=[Choice(name=name) for name in PEER_MODELS],
    )
    recipe = Recipe(task=RiskTask(target=target), split=Split(kind="hold-out"), grid=grid)
    recipe = with_roles(recipe, table)
    comparison, seconds = timed(compare, recipe, table)
    # Read before the peers run, since the peak is that of the whole process.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9

    cases = experiment_on(recipe, table).dataset
    (fold,) = outer_folds(cases, recipe.split, recipe.seed)
    training, test = cases.take(fold.train), cases.take(fold.test)
    heading("Sampler", "Model", "AUC", "Peer's AUC", "Gap", "Seconds", "Peer's seconds")
    gaps, peer_seconds = {}, 0.0
    for cell in comparison.cells:
        names = cell.pipeline.sampler.name, cell.pipeline.model.name
        if cell.error:
            sys.exit(f"{cell.pipeline.describe()}: {cell.error}")
        ours = cell.metrics["auc"].value
        theirs, taken = timed(peer_auc, training, test, *names)
        gaps[" + ".join(names)] = ours - theirs
        peer_seconds += taken
        row(*names, ours, theirs, f"{ours - theirs:+.4f}", cell.seconds, taken)

    worst = min(gaps, key=gaps.get)
    heading("Rows", "Seconds", "Peer's seconds", "Times faster", "Worst AUC gap", "Peak GB")
    gap = f"{gaps[worst]:+.4f} ({worst})"
    row(f"{rows:,}", seconds, peer_seconds, peer_seconds / seconds, gap, peak)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else STUDY_ROWS)
