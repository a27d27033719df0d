"""Battles that are fought as matches in another game: line-ups, times, reports, disputes and rulings."""
