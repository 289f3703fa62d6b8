"""Synthetic small firms, described by twelve ratios from their accounts."""

import numpy as np
import pandas as pd
from scipy.special import expit

# Traders, makers and service firms: share, and usual sales over assets, days of inventory and
# days of receivables. The sector is not in the file, but shows as clusters.
SECTORS = np.array([(0.40, 2.4, 40, 25), (0.35, 1.2, 70, 55), (0.25, 1.5, 8, 70)])


def small_firms(rows: int = 2_500, seed: int = 0) -> pd.DataFrame:
    """An ID, twelve ratios and whether the firm went bankrupt. Amounts are shares of assets."""
    random = np.random.default_rng(seed)
    _, turnover, usual_stock_days, usual_credit_days = random.choice(
        SECTORS, rows, p=SECTORS[:, 0]
    ).T
    health = random.normal(size=rows)
    sales = turnover * random.lognormal(0.1 * health, 0.3)
    inventory = sales * usual_stock_days / 365 * random.lognormal(-0.15 * health, 0.4)
    receivables = sales * usual_credit_days / 365 * random.lognormal(-0.15 * health, 0.35)
    cash = random.lognormal(-2.8 + 0.4 * health, 0.7)
    # Current assets are part of all assets.
    fitting = np.minimum(0.97 / (inventory + receivables + cash), 1)
    inventory, receivables, cash = inventory * fitting, receivables * fitting, cash * fitting
    current = inventory + receivables + cash
    debt = random.lognormal(-0.7 - 0.2 * health, 0.3)
    short_term = debt * random.beta(6, 2.5, rows)
    operating = sales * (0.045 + 0.03 * health + 0.025 * random.standard_t(4, rows))
    before_tax = operating - 0.05 * debt
    profit = np.where(before_tax > 0, 0.8 * before_tax, before_tax)
    retained = (1 - debt) * random.beta(3, 3, rows) + np.minimum(profit, 0)
    credit_days = 365 * receivables / sales

    # Firms fail through debt, losses, too little to pay their bills with, and slow customers.
    log_odds = -3.1 + 2 * (debt - 0.5) - 5 * profit.clip(-0.3, 0.2) - 0.3 * health
    log_odds += -0.7 * np.log((cash + receivables) / short_term)
    log_odds += 0.6 * np.log(credit_days / usual_credit_days)
    bankrupt = random.random(rows) < expit(log_odds)

    ratios = {
        "working_capital_to_assets": current - short_term,
        "sales_to_assets": sales,
        "short_term_liabilities_to_assets": short_term,
        "liabilities_to_assets": debt,
        "net_profit_to_assets": profit,
        "retained_earnings_to_assets": retained,
        "operating_margin": operating / sales,
        "current_ratio": current / short_term,
        "cash_to_short_term_liabilities": cash / short_term,
        "net_profit_to_inventory": profit / inventory,
    }
    firms = pd.DataFrame(
        {
            "firm_id": [f"F{number:06}" for number in range(1, rows + 1)],
            **{name: ratio.round(3) for name, ratio in ratios.items()},
            "receivables_days": credit_days.round(1),
            "inventory_days": (365 * inventory / sales).round(1),
            "bankrupt": np.where(bankrupt, "Yes", "No"),
        }
    )
    # Some firms report no inventory.
    firms.loc[random.random(rows) < 0.03, ["net_profit_to_inventory", "inventory_days"]] = np.nan
    return firms
