"""Growing boosted trees with LightGBM or XGBoost, and reading them into plain arrays."""

from typing import Any

import numpy as np
import orjson

from ...base.arrays import Floats
from ...base.libraries import loading
from ...base.reporter import checkpoint
from ...base.threads import threads
from ..balance.batches import Batch
from .trees import GrownTree, Trees

with loading("LightGBM"):
    import lightgbm
with loading("XGBoost"):
    import xgboost

MOST_ROUNDS = 1_000
UNTUNED_ROUNDS = 150
PATIENCE = 25
ROWS_FOR_BINS = 25_000  # by default, sorting rows into bins takes longer than a short fit does


def grow_lightgbm(
    settings: dict[str, Any],
    batch: Batch,
    rounds: int,
    seed: int,
    starts: tuple[Floats | None, Floats | None] = (None, None),
    patience: int = PATIENCE,
    most_rounds: int = MOST_ROUNDS,
) -> tuple[Trees, int]:
    """The trees, and the number of rounds kept.

    They add to any `starts`, which are scores for the batch's rows and for its validation rows.
    """
    common = {"seed": seed, "num_threads": threads(), "verbose": -1}
    settings = settings | common | {"deterministic": True, "force_col_wise": True}
    settings["bin_construct_sample_cnt"] = ROWS_FOR_BINS
    rows = lightgbm.Dataset(
        batch.X, batch.y, weight=batch.weights, init_score=starts[0], params=settings
    )
    callbacks: list[Any] = [lambda _: checkpoint()]
    checks = []
    if not rounds and batch.validation is not None:
        X, y = batch.validation
        checks = [rows.create_valid(X, y, batch.validation_weights(), init_score=starts[1])]
        callbacks.append(lightgbm.early_stopping(patience, verbose=False))
    booster = lightgbm.train(
        settings,
        rows,
        num_boost_round=rounds or (most_rounds if checks else UNTUNED_ROUNDS),
        valid_sets=checks,
        callbacks=callbacks,
        keep_training_booster=True,
    )
    outputs = booster.num_model_per_iteration()
    sections = booster.model_to_string().split("end of trees")[0].split("\nTree=")[1:]
    grown = [_lightgbm_tree(text, index % outputs) for index, text in enumerate(sections)]
    return Trees.gather(grown, batch.X.shape[1], outputs), len(grown) // outputs


def _lightgbm_tree(text: str, output: int) -> GrownTree:
    lines = dict(line.split("=", 1) for line in text.splitlines() if "=" in line)

    def numbers(name: str) -> Floats:
        return np.array(lines[name].split(), dtype=float)

    leaves = numbers("leaf_value")
    splits, blank = len(leaves) - 1, np.full(len(leaves), -1)

    def children(name: str) -> Any:
        # LightGBM numbers leaves apart from splits, as ~leaf; here they follow the splits.
        child = numbers(name).astype(int)
        return np.concatenate([np.where(child < 0, splits + ~child, child), blank])

    return GrownTree(
        left=children("left_child"),
        right=children("right_child"),
        feature=np.concatenate([numbers("split_feature").astype(int), blank]),
        threshold=np.concatenate([numbers("threshold"), blank]),
        value=np.concatenate([np.zeros(splits), leaves]),
        cover=np.concatenate([numbers("internal_count"), numbers("leaf_count")]),
        output=output,
    )


def grow_xgboost(
    settings: dict[str, Any], batch: Batch, rounds: int, seed: int
) -> tuple[Trees, int]:
    """The trees, and the number of rounds kept."""
    bins = {"max_bin": settings.get("max_bin", 256), "nthread": threads()}
    rows = xgboost.QuantileDMatrix(batch.X, batch.y, weight=batch.weights, **bins)
    checks = []
    if not rounds and batch.validation is not None:
        weights = batch.validation_weights()
        held_out = xgboost.QuantileDMatrix(*batch.validation, weight=weights, ref=rows, **bins)
        checks = [(held_out, "validation")]
    booster = xgboost.train(
        settings | bins | {"seed": seed},
        rows,
        num_boost_round=rounds or (MOST_ROUNDS if checks else UNTUNED_ROUNDS),
        evals=checks,
        early_stopping_rounds=PATIENCE if checks else None,
        verbose_eval=False,
    )
    if checks:
        booster = booster[: booster.best_iteration + 1]
    learner = orjson.loads(booster.save_raw("json"))["learner"]
    model = learner["gradient_booster"]["model"]
    start = np.array(orjson.loads(learner["learner_model_param"]["base_score"]))
    if settings["objective"] == "binary:logistic":
        start = np.log(start / (1 - start))
    grown = [
        # The starting score rides on the first round's leaves.
        _xgboost_tree(tree, output, start[output] if index < len(start) else 0)
        for index, (tree, output) in enumerate(zip(model["trees"], model["tree_info"], strict=True))
    ]
    return Trees.gather(grown, batch.X.shape[1], len(start)), booster.num_boosted_rounds()


def _xgboost_tree(tree: dict[str, Any], output: int, start: float) -> GrownTree:
    conditions = np.array(tree["split_conditions"], dtype=np.float32)
    return GrownTree(
        left=np.array(tree["left_children"]),
        right=np.array(tree["right_children"]),
        feature=np.array(tree["split_indices"]),
        threshold=np.nextafter(conditions, np.float32(-np.inf)),
        value=conditions + start,
        cover=np.array(tree["sum_hessian"]),
        output=output,
    )
