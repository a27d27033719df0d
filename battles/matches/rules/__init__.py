"""The rules of matches, as plain functions of plain values."""
