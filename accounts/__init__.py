"""Signing up and in, tokens, recovery, preferences, export and closing."""
