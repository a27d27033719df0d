"""The arithmetic of the autohost and of results: plain functions of plain values, with no Django."""
