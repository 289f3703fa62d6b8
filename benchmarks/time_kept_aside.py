"""Shapes that were kept aside until the time model was finished."""

import numpy as np
from scipy.special import expit

from risklift.sample_data.exits import hump

from .time_simulations import Shape, by_level, choose, proportional


def _borrowers(random, rows):
    z = 0.8 * random.normal(size=(8, rows)) + 0.6 * random.normal(size=rows)
    dealers = {f"dealer {number:02}": 1 / (number + 4) for number in range(20)}
    return {
        "bureau": (680 - 55 * z[0]).round(),
        "burden": (0.3 + 0.08 * z[1]).clip(0.02).round(2),
        "use_of_limit": expit(z[2]).round(2),
        "enquiries": random.poisson(np.exp(0.4 * z[3])),
        "rate": (9 + 2 * z[4]).round(1),
        "deposit": (0.2 - 0.06 * z[5]).clip(0).round(2),
        "amount": (9_000 * np.exp(0.6 * z[6])).round(-2),
        "accounts": random.poisson(4 * np.exp(0.2 * z[7])),
        "product": choose(random, {"car": 45, "cash": 40, "home": 15}, rows),
        "dealer": choose(random, dealers, rows),
    }


def _many_small(x):
    history = -0.005 * (x.bureau - 680) + 0.8 * (x.use_of_limit - 0.5) + 0.1 * (x.enquiries - 1)
    terms = 2 * (x.burden - 0.3) + 0.05 * (x.rate - 9) - 2 * (x.deposit - 0.2)
    return history + terms - 0.04 * (x.accounts - 4) + by_level(x.product, cash=0.25, home=-0.3)


def _accelerated(x):
    """Log-logistic times: the columns speed the clock up, so their effects fade."""
    index = 0.25 * (x.engagement - 6) + 0.9 * np.log(x.pay / 40_000) - 0.3 * np.log(x.team_size / 8)
    scale = 55 * np.exp(index + by_level(x.department, it=-0.4, operations=0.2))
    return lambda months: 1.5 / months * expit(1.5 * np.log(months / scale))


def _renewals(x):
    """Agency contracts come up each year, and everyone's shares vest after three."""
    ratio = np.exp(-0.2 * (x.engagement - 6) + 0.35 * np.sin((x.test_score - 100) / 10))
    ratio *= np.exp(0.5 * np.sqrt(x.commute / 30) - 0.5)
    agency, shares = x.contract == "agency", expit((x.pay - 45_000) / 5_000)

    def hazard(months):
        renewal = np.exp(3 * (np.cos(2 * np.pi * months / 12) - 1)) * (months > 6)
        return ratio * (0.006 + 0.025 * agency * renewal + 0.025 * shares * hump(months, 39, 0.12))

    return hazard


def _pockets(x):
    dealer = np.array([int(name[-2:]) for name in x.dealer])
    thin = (x.bureau < 660) & (x.use_of_limit > 0.6) & (x.product == "cash")
    stretched = (x.deposit < 0.15) & (x.amount > 12_000)
    smooth = 0.4 * np.sin(2.4 * dealer) - 0.007 * (x.bureau - 680).clip(-80, 60)
    return smooth + 1.1 * thin + 0.8 * stretched


_repayment = proportional(
    lambda months: 0.014 * -np.expm1(-months / 10),
    lambda x: 0.006 * (x.bureau - 680) + 0.15 * (x.rate - 9),
)

KEPT_ASIDE = {
    "rising, many small linear, competing": Shape(
        proportional(lambda months: 0.007 * (months / 24) ** 0.4, _many_small),
        _repayment,
        years=6,
        growth=0.2,
        people=_borrowers,
    ),
    "accelerated, purged": Shape(_accelerated, years=12, kept_years=5),
    "renewals, wavy": Shape(_renewals, years=7),
    "late hump, pockets, purged, competing": Shape(
        proportional(lambda months: 0.001 + 0.007 * hump(months, 18, 0.55), _pockets),
        _repayment,
        years=7,
        growth=0.3,
        kept_years=4,
        people=_borrowers,
    ),
}
