"""Uplift learners and filters, and the propensity and outcome models behind them."""
