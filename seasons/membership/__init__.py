"""Founding, joining and leaving a clan, and what that does to a season."""
