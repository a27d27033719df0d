"""The campaign's arithmetic: plain functions of plain values."""
