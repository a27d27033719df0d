"""Queries whose SQL is built once, since the ORM takes longer to build one than the database to run it.

They rest on Django's compiler internals. Use them only while the gate is held, in the gate itself, the ledger, and the
turn with its results, where `python -m benchmarks queries` shows the gain. Everywhere else, use the ORM.
"""
