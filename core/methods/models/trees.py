"""A sum of decision trees as plain arrays, whichever library grew them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...base.arrays import Floats, Integers
from .tree_engine import engine_for

if TYPE_CHECKING:
    from xgboost import Booster

DEEPEST = 128
MOST_OUTPUTS = 100


class GrownTree(NamedTuple):
    """One tree as a library numbers it: root first, a split before the splits below it."""

    left: Integers  # negative at a leaf
    right: Integers
    feature: Integers
    threshold: Floats  # rows at or below it go left
    value: Floats
    cover: Floats  # the weight of training rows that reached the node
    output: int = 0


@dataclass(frozen=True, eq=False)
class Trees:
    """Nodes of all trees, end to end. A node's right child follows its left one."""

    sizes: Integers  # nodes per tree
    output: Integers  # the output that each tree adds to
    left: Integers  # counted within the tree; -1 at a leaf
    feature: Integers
    number: Floats  # at a split, rows below it go left; at a leaf, the value
    cover: Floats
    width: int
    outputs: int

    @classmethod
    def gather(cls, grown: Sequence[GrownTree], width: int, outputs: int) -> Trees:
        left, feature, number, cover = zip(*map(_renumbered, grown), strict=True)
        return cls(
            sizes=np.array([len(nodes) for nodes in left], dtype=np.int32),
            output=np.array([tree.output for tree in grown], dtype=np.int32),
            left=np.concatenate(left).astype(np.int32),
            feature=np.concatenate(feature).astype(np.int32),
            number=np.concatenate(number).astype(np.float32),
            cover=np.concatenate(cover).astype(np.float32),
            width=width,
            outputs=outputs,
        )

    def raw(self, X: Floats) -> Floats:
        scores = self._engine.inplace_predict(X, predict_type="margin")
        return np.asarray(scores, dtype=float).reshape(len(X), self.outputs)

    def contributions(self, X: Floats) -> Floats:
        from xgboost import DMatrix

        values = self._engine.predict(DMatrix(X), pred_contribs=True, strict_shape=True)
        return np.asarray(values[:, :, :-1], dtype=float)

    def reads(self, inputs: Collection[int]) -> bool:
        return bool(np.isin(self.feature[self.left >= 0], list(inputs)).any())

    def explaining_steps(self) -> int:
        """About how many steps TreeSHAP takes for one row: each leaf's depth, squared."""
        leaves = [int((self.left[level] < 0).sum()) for level in self._levels()]
        return sum(count * depth**2 for depth, count in enumerate(leaves))

    def is_sound(self) -> bool:
        """Whether the arrays are real trees. Damaged ones could crash the process."""
        nodes = len(self.left)
        whole = (self.sizes, self.output, self.left, self.feature)
        if not (
            all(array.dtype == np.int32 and array.ndim == 1 for array in whole)
            and self.number.dtype == self.cover.dtype == np.float32
            and self.feature.shape == self.number.shape == self.cover.shape == (nodes,)
            and len(self.sizes) == len(self.output) > 0
            and 0 < self.outputs <= MOST_OUTPUTS
            and self.sizes.min() > 0
            and self.sizes.sum() == nodes
            and 0 <= self.output.min() <= self.output.max() < self.outputs
            and 0 <= self.feature.min() <= self.feature.max() < self.width
            and self.left.min() >= -1
            and self.cover.min() > 0
        ):
            return False
        roots = np.cumsum(self.sizes) - self.sizes
        splits = np.flatnonzero(self.left >= 0)
        if (self.left >= np.repeat(self.sizes, self.sizes) - 1).any():
            return False
        children = self.left + np.repeat(roots, self.sizes)
        reached = np.concatenate([roots, children[splits], children[splits] + 1])
        if (children[splits] <= splits).any() or (np.bincount(reached, minlength=nodes) != 1).any():
            return False
        return len(list(islice(self._levels(), DEEPEST))) < DEEPEST

    def _levels(self) -> Iterator[Integers]:
        """The nodes at each depth."""
        level = np.cumsum(self.sizes) - self.sizes
        children = self.left + np.repeat(level, self.sizes)
        while len(level):
            yield level
            lefts = children[level[self.left[level] >= 0]]
            level = np.concatenate([lefts, lefts + 1])

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _engine(self) -> Booster:
        return engine_for(self)


def _renumbered(tree: GrownTree) -> tuple[Integers, Integers, Floats, Floats]:
    splits = np.flatnonzero(tree.left >= 0)
    order = np.concatenate([[0], np.column_stack([tree.left[splits], tree.right[splits]]).ravel()])
    left = np.full(len(tree.left), -1)
    left[splits] = 2 * np.arange(len(splits)) + 1
    # Inputs are float32, so "at or below t" is exactly "below the first float32 above t".
    limit = np.float32(3e38)
    nearest = np.clip(tree.threshold, -limit, limit).astype(np.float32)
    above = np.where(nearest > tree.threshold, nearest, np.nextafter(nearest, np.float32(np.inf)))
    return (
        left[order],
        np.where(left >= 0, tree.feature, 0)[order],
        np.where(left >= 0, above, tree.value)[order],
        np.maximum(tree.cover, 1e-6)[order],
    )
