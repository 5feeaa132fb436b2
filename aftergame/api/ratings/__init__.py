"""Ratings, and the results behind them."""
