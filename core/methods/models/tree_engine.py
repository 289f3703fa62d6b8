"""Hands plain trees to XGBoost, whose scoring and TreeSHAP are the fastest to be had."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ...base.libraries import loading
from ...base.threads import threads

if TYPE_CHECKING:
    from xgboost import Booster

    from .trees import Trees

_TYPE_MARKS = {"float32": b"d", "int32": b"l", "int64": b"L", "uint8": b"U"}


def engine_for(trees: Trees) -> Booster:
    """A booster built from XGBoost's documented model schema."""
    with loading("XGBoost"):
        from xgboost import Booster

    count, ends = len(trees.sizes), np.cumsum(trees.sizes)
    booster = {
        "gbtree_model_param": {"num_parallel_tree": "1", "num_trees": str(count)},
        "iteration_indptr": [0, count],
        "tree_info": trees.output.tolist(),
        "trees": [
            _tree(trees, index, slice(end - size, end))
            for index, (size, end) in enumerate(zip(trees.sizes, ends, strict=True))
        ],
    }
    learner = {
        "attributes": {},
        "gradient_booster": {"name": "gbtree", "model": booster},
        "learner_model_param": {
            "base_score": str([0.0] * trees.outputs),
            "num_class": "0",
            "num_feature": str(trees.width),
            "num_target": str(trees.outputs),
        },
        "objective": {"name": "reg:squarederror", "reg_loss_param": {"scale_pos_weight": "1"}},
    }
    model = bytearray().join(_ubjson({"learner": learner, "version": [3, 2, 0]}))
    return Booster({"nthread": threads()}, model_file=model)


def _tree(trees: Trees, index: int, nodes: slice) -> dict[str, Any]:
    left = trees.left[nodes]
    splits = np.flatnonzero(left >= 0)
    parents = np.full_like(left, np.iinfo(np.int32).max)
    parents[left[splits]] = parents[left[splits] + 1] = splits
    return {
        "id": index,
        "left_children": left,
        "right_children": left + (left >= 0),
        "parents": parents,
        "split_indices": trees.feature[nodes],
        "split_conditions": trees.number[nodes],
        "sum_hessian": trees.cover[nodes],
        **dict.fromkeys(("base_weights", "loss_changes"), np.zeros(len(left), np.float32)),
        "default_left": np.zeros(len(left), np.uint8),
        "tree_param": {
            "num_deleted": "0",
            "num_feature": str(trees.width),
            "num_nodes": str(len(left)),
            "size_leaf_vector": "1",
        },
    }


def _ubjson(value: Any) -> Iterator[bytes]:
    """Binary JSON with typed arrays, which XGBoost loads many times faster than text."""
    if isinstance(value, np.ndarray):
        yield b"[$" + _TYPE_MARKS[value.dtype.name] + b"#" + _whole(len(value))
        yield value.astype(value.dtype.newbyteorder(">")).tobytes()
    elif isinstance(value, dict):
        yield b"{"
        for key, item in value.items():
            yield _whole(len(key)) + key.encode()
            yield from _ubjson(item)
        yield b"}"
    elif isinstance(value, list):
        yield b"[#" + _whole(len(value))
        for item in value:
            yield from _ubjson(item)
    elif isinstance(value, str):
        yield b"S" + _whole(len(value)) + value.encode()
    else:
        yield _whole(value)


def _whole(number: int) -> bytes:
    return b"L" + number.to_bytes(8, "big")
