"""Benchmarks on PostgreSQL and Redis. `python -m benchmarks NAME` starts both, and sets Django up for them."""
