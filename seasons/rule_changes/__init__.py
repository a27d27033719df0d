"""Changing the rules of a season that exists."""
