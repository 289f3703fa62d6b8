"""`auto` against four libraries' defaults, on the same folds."""

import sys

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

from risklift.core.data.preparation import as_numbers
from risklift.core.data.roles import features
from risklift.core.engine.run import run

from .common import PUBLIC, heading, public_recipe, row

DEFAULTS = {
    "Logistic": make_pipeline(
        SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression(max_iter=1000)
    ),
    "Forest": RandomForestClassifier(random_state=0, n_jobs=-1),
    "XGBoost": XGBClassifier(),
    "LightGBM": LGBMClassifier(verbose=-1),
}


def one_hot(frame):
    dates = {name: as_numbers(frame[name]) for name in frame.select_dtypes("datetime")}
    return pd.get_dummies(frame.assign(**dates)).to_numpy(dtype=np.float32)


def main(names):
    heading("Table", "`auto`", *DEFAULTS, "`auto` less the best")
    leads = []
    for name in names:
        table, recipe = public_recipe(name)
        result = run(recipe, table)
        y, folds = result.evidence.labels, result.evidence.folds
        X = one_hot(table.frame[features(recipe.roles)].take(result.evidence.rows))

        def held_out(model, test, X=X, y=y):
            train = np.setdiff1d(np.arange(len(y)), test)
            return model.fit(X[train], y[train]).predict_proba(X[test])[:, 1]

        ours = np.mean([roc_auc_score(y[f.test], f.probabilities[:, 1]) for f in folds])
        theirs = [
            np.mean([roc_auc_score(y[f.test], held_out(model, f.test)) for f in folds])
            for model in DEFAULTS.values()
        ]
        leads.append(ours - max(theirs))
        row(name, ours, *theirs, f"{leads[-1]:+.4f}")
    row("Mean", *[""] * (len(DEFAULTS) + 1), f"{np.mean(leads):+.4f}")


if __name__ == "__main__":
    main(sys.argv[1:] or PUBLIC)
