"""Keeps open pages current, at a cost that hardly grows with their number."""
