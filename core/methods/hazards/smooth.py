"""A penalised additive model: straight effects, then the bends, changes with time and pairs
that the rows bear out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise, starmap

import numpy as np

from ...base.arrays import Floats, Integers
from ..models.additive import Additive, Curve, Term
from ..models.forms import sigmoid
from .bases import Basis
from .evidence import Fit, fitted, gram
from .steps import step_in

BENDS, TIME_BENDS, CHANGES = 9, 14, 4
MOST_PAIRS, MOST_SURFACES, STEP_ROUNDS = 12, 4, 2
PAIR_BAR = 3
SURFACE = slice(0, 4)
MOST_ADDED = 160  # columns of the design, beyond the straight effects
EFFORT = 6e9  # rows × added columns², which bounds them on large tables
NEGLIGIBLE = 0.003  # a term's standard deviation, in log hazard
_LINE, _BENT = slice(0, 1), slice(1, None)


class Family(IntEnum):
    INTERCEPT = 0
    TREND = 1  # with time, as is the next
    WAVES = 2
    NUMBER = 3
    CATEGORY = 4
    BEND = 5
    CHANGE = 6
    PAIR = 7
    SURFACE = 8  # what a pair does beyond its product
    STEP = 9


_GUESSES = np.array([100, 0.03, 0.005, 0.03, 0.05, 0.002, 0.001, 0.02, 0.003, 0.3])


@dataclass(frozen=True, eq=False)
class Group:
    """Coefficients that share a penalty: some shapes of one column's inputs, perhaps each times
    some shapes of a partner."""

    family: Family
    bases: tuple[Basis, ...]
    shapes: slice
    partner: Basis | None = None
    partner_shapes: slice = field(default_factory=lambda: _LINE)

    def columns(self, shapes_of: Callable[[Basis, slice], Floats]) -> Floats:
        own = [shapes_of(basis, self.shapes) for basis in self.bases]
        if self.partner is None:
            return np.hstack(own)
        others = shapes_of(self.partner, self.partner_shapes)
        return np.hstack([shape[:, None] * others for block in own for shape in block.T])

    def terms(self, coefficients: Floats) -> Iterator[Term]:
        for basis, own in zip(self.bases, coefficients.reshape(len(self.bases), -1), strict=True):
            if self.partner is None:
                yield (basis.curve(own, self.shapes),)
                continue
            picks = np.eye(len(range(basis.count)[self.shapes]))
            for pick, each in zip(picks, own.reshape(len(picks), -1), strict=True):
                yield basis.curve(pick, self.shapes), self.partner.curve(each, self.partner_shapes)


def fit_smooth(
    X: Floats, y: Integers, offset: Floats, blocks: Sequence[slice], dispersion: float = 1
) -> tuple[Additive, float]:
    """The log-odds less `offset`, as a form and an intercept. The time follows the `blocks`."""
    X = np.asfortranarray(X)
    time = Basis.of_number(X.shape[1] - 1, X[:, -1], TIME_BENDS, is_time=True)
    columns = [found for block in blocks if (found := _bases(X, block))]
    model = _Growing(X, y, offset, dispersion)
    model.add(
        [Group(Family.TREND, (time,), _LINE), Group(Family.WAVES, (time,), _BENT)][
            : min(time.count, 2)
        ]
        + [group for bases in columns for group in _straight(bases)]
    )
    bends = [
        Group(Family.BEND, (one,), _BENT) for bases in columns for one in bases if one.count > 1
    ]
    changes = [Group(Family.CHANGE, bases, _LINE, time, slice(0, CHANGES)) for bases in columns]
    room = min(MOST_ADDED, int(np.sqrt(EFFORT / len(y))))
    model.add(model.likeliest([*bends, *changes], room))
    numbers = [one for bases in columns for one in bases if one.count > 1]
    steps: list[Basis] = []
    for _ in range(STEP_ROUNDS):
        added = model.steps(numbers, steps)
        model.add([Group(Family.STEP, (one,), _LINE) for one in added])
        steps += added
        numbers = [one for one in numbers if any(one.input == step.input for step in added)]
    model.add(model.pairs(columns, steps))
    return model.form()


def _bases(X: Floats, block: slice) -> tuple[Basis, ...]:
    found = []
    for place in range(block.start, block.stop):
        values = X[:, place]
        if values.min() < values.max():
            is_flag = ((values == 0) | (values == 1)).all()
            found.append(
                Basis.of_flag(place, values) if is_flag else Basis.of_number(place, values, BENDS)
            )
    return tuple(found)


def _straight(bases: tuple[Basis, ...]) -> Iterator[Group]:
    flags = tuple(basis for basis in bases if basis.count == 1)
    yield from (Group(Family.NUMBER, (basis,), _LINE) for basis in bases if basis.count > 1)
    if flags:
        yield Group(Family.CATEGORY, flags, _LINE)


class _Growing:
    def __init__(self, X: Floats, y: Integers, offset: Floats, dispersion: float) -> None:
        # Centred, so that the intercept's prior has no say in the unit of time.
        self._level = float(offset.mean())
        self._offset = (offset - self._level).astype(np.float32)
        self._X, self._y, self._dispersion = X, y, dispersion
        self._groups: list[Group] = []
        self._known: dict[tuple[Basis, slice], Floats] = {}
        self._widths = [1]
        self._design: Floats = np.ones((len(y), 1), np.float32)
        odds = np.log([y.mean() / (1 - y.mean())])
        self._fit = Fit(odds, _GUESSES[:1], _GUESSES)

    def _shapes(self, basis: Basis, shapes: slice) -> Floats:
        """Lines and the time's shapes are wanted again and again; bends would take much room."""
        if shapes == _BENT:
            return basis.at(self._X, shapes)
        if (key := (basis, shapes)) not in self._known:
            self._known[key] = basis.at(self._X, shapes)
        return self._known[key]

    def add(self, groups: Sequence[Group]) -> None:
        if not groups:
            return
        added = [group.columns(self._shapes) for group in groups]
        self._groups += groups
        self._widths += [one.shape[1] for one in added]
        self._design = np.hstack([self._design, *added])
        del added
        family = np.array([Family.INTERCEPT, *(group.family for group in self._groups)])
        fit = self._fit
        start = Fit(
            np.pad(fit.coefficients, (0, sum(self._widths) - len(fit.coefficients))),
            # Wide at first, so that a real effect is not shut out before it has shown itself.
            np.append(fit.variances, 10 * _GUESSES[family[len(fit.variances) :]]),
            fit.usual,
        )
        group = np.repeat(np.arange(len(family)), self._widths)
        self._fit = fitted(
            self._design, self._y, self._offset, group, family, _GUESSES, start, self._dispersion
        )

    def _residuals(self) -> tuple[Floats, Floats]:
        chances = sigmoid(self._design @ self._coefficients + self._offset)
        scale = np.float32(self._dispersion)
        return (self._y - chances).astype(np.float32) / scale, chances * (1 - chances) / scale

    def likeliest(self, groups: Sequence[Group], room: int) -> list[Group]:
        """As many as there is room for, by how much each would raise the marginal likelihood."""
        residuals, weights = self._residuals()
        merits, widths = [], []
        for group in groups:
            columns = group.columns(self._shapes)
            scores, sizes = residuals @ columns, weights @ columns**2
            spreads = np.array([[0.001], [0.01], [0.1]])
            gains = scores**2 * spreads / (1 + sizes * spreads) - np.log1p(sizes * spreads)
            merits.append(gains.sum(axis=1).max())
            widths.append(columns.shape[1])
        chosen = []
        for place in np.argsort(merits)[::-1]:
            if widths[place] <= room:
                chosen.append(place)
                room -= widths[place]
        return [groups[place] for place in sorted(chosen)]

    def steps(self, numbers: Sequence[Basis], earlier: Sequence[Basis]) -> list[Basis]:
        residuals, weights = self._residuals()
        found = []
        for basis in numbers:
            effect = np.zeros(len(self._y), np.float32)
            for group, columns in self._placed():
                if group.partner is None and group.bases[0].input == basis.input:
                    effect += self._design[:, columns] @ self._coefficients[columns]
            known = [step for step in earlier if step.input == basis.input]
            found.append(step_in(basis, known, self._X[:, basis.input], effect, residuals, weights))
        return [step for step in found if step]

    def pairs(self, columns: Sequence[tuple[Basis, ...]], steps: Sequence[Basis]) -> list[Group]:
        """Products of two inputs whose score stands out from the best of so many by chance."""
        if len(columns) < 2:
            return []
        column_of = {basis.input: column for column in columns for basis in column}
        bases = [*(basis for column in columns for basis in column), *steps]
        owner = np.array([column_of[basis.input][0].input for basis in bases])
        residuals, weights = self._residuals()
        lines = np.hstack([self._shapes(basis, _LINE) for basis in bases])
        lines -= weights @ lines / weights.sum()
        scores = lines.T @ (lines * residuals[:, None])
        sizes = gram(lines**2, weights) - gram(lines, weights) ** 2 / weights.sum()
        first, second = np.nonzero(owner[:, None] < owner)
        squares = (scores**2 / (np.abs(sizes) + 1))[first, second]
        best = np.argsort(-squares)[:MOST_PAIRS]
        best = best[squares[best] > 2 * np.log(len(squares)) + PAIR_BAR]
        pairs = [
            sorted((bases[first[i]], bases[second[i]]), key=lambda one: one.count) for i in best
        ]
        groups = [Group(Family.PAIR, (one,), _LINE, other) for one, other in pairs]
        # The strongest may bend too, and what holds for one level may hold for others.
        surfaces = dict.fromkeys(
            (column_of[one.input], other) for one, other in pairs if other.count > 1
        )
        return groups + [
            Group(Family.SURFACE, column, SURFACE, other, SURFACE)
            for column, other in list(surfaces)[:MOST_SURFACES]
            if len(column) <= 8
        ]

    @property
    def _coefficients(self) -> Floats:
        return self._fit.coefficients.astype(np.float32)

    def _placed(self) -> Iterator[tuple[Group, slice]]:
        bounds = starmap(slice, pairwise(np.cumsum(self._widths)))
        return zip(self._groups, bounds, strict=True)

    def form(self) -> tuple[Additive, float]:
        singles: dict[int, list[Curve]] = defaultdict(list)
        terms: list[Term] = []
        for group, columns in self._placed():
            for term in group.terms(self._fit.coefficients[columns]):
                if len(term) == 1:
                    singles[term[0].input] += term
                else:
                    terms.append(term)
        terms += [(Curve.sum_of(curves),) for curves in singles.values()]
        sample = self._X[:: len(self._X) // 2_000 + 1]
        kept = [term for term in terms if Additive((term,)).raw(sample).std() > NEGLIGIBLE]
        return Additive(tuple(kept)), float(self._fit.coefficients[0]) - self._level
