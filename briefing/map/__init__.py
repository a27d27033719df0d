"""The home page: the galaxy map, its table twin, and the public routes behind them."""
