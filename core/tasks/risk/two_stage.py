"""The first of two stages: predicting an ordered bucket, which then becomes a column."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Integers
from ...base.errors import UserError
from ...data.dataset import Classes, Labelled
from ...data.splits import INNER_FOLDS, Fold, k_folds
from ...engine.fitting import fit_pipeline
from ...evaluation.intervals import Bootstrap, Estimate
from ...evaluation.metrics import Predictions, estimates, measure
from .held_out import FoldScores, held_out_rows, pooled
from .model import Buckets
from .summary import BucketSummary
from .task import FirstStage


@dataclass(frozen=True, eq=False)
class FirstFit:
    buckets: Buckets
    dataset: Labelled  # all of them, with the predicted bucket as one more column
    held_out: Predictions
    notes: list[str]


def fit_first(
    dataset: Labelled, truth: Integers, fold: Fold, first: FirstStage, seed: int
) -> FirstFit:
    """Training rows get their bucket from models that left them out, as new applicants will.

    `truth` holds each case's real bucket, or -1 where there is none.
    """
    names = first.target.names
    known = fold.train[truth[fold.train] >= 0]
    training = replace(dataset, outcome=Classes(truth, len(names))).take(known)
    inner = k_folds(training, INNER_FOLDS, seed)
    if any(training.take(part.train).strata.sizes().min() < 2 for part in inner):
        raise UserError("A bucket has too few rows to learn; merge it with its neighbour.")
    fitted = fit_pipeline(training, first.pipeline, seed)
    buckets = Buckets(first.column, names, fitted.classifier)
    probabilities = fitted.classifier.probabilities(dataset.features)
    predicted = probabilities.argmax(axis=1)
    for part in inner:
        classifier = fit_pipeline(training.take(part.train), first.pipeline, seed).classifier
        predicted[known[part.test]] = classifier.probabilities(
            training.features.take(part.test)
        ).argmax(axis=1)
    held_out = Predictions(truth[fold.test], probabilities[fold.test], predicted[fold.test])
    enriched = replace(dataset, features=buckets.added_to(dataset.features, predicted))
    return FirstFit(buckets, enriched, held_out, [f"First stage: {text}" for text in fitted.notes])


def bucket_summary(
    dataset: Labelled,
    buckets: Buckets,
    held_out: list[Predictions],
    with_bucket: list[FoldScores],
    without: list[FoldScores],
    seed: int,
) -> BucketSummary:
    groups = dataset.groups[held_out_rows(with_bucket)]
    paired = Bootstrap(groups, seed)
    helped, plain = (
        measure(pooled(dataset.outcome.labels, folds), paired).overall["auc"]
        for folds in (with_bucket, without)
    )
    truth = np.concatenate([one.labels for one in held_out])
    known = truth >= 0
    found = Predictions(
        truth[known],
        np.vstack([one.probabilities for one in held_out])[known],
        np.concatenate([one.decisions for one in held_out])[known],
    )
    bootstrap = Bootstrap(groups[known], seed)
    metrics = estimates(measure(found, bootstrap).overall)
    near = (np.abs(found.decisions - found.labels) <= 1).astype(float)
    commonest = np.bincount(found.labels).argmax()
    return BucketSummary(
        names=list(buckets.names),
        features=buckets.classifier.preparation.names,
        accuracy=metrics["accuracy"],
        macro_f1=metrics["f1"],
        within_one=Estimate.from_draws(bootstrap.mean(near)),
        baseline_accuracy=float(np.mean(found.labels == commonest)),
        confusion=found.confusion().tolist(),
        auc_without=Estimate.from_draws(plain),
        auc_gain=Estimate.from_draws(helped - plain),
    )
