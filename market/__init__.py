"""The order book for influence."""
