"""Webhooks: the season's public news, and each clan's private ones."""
