"""Signing in with Discord. Only imported when it is switched on."""
