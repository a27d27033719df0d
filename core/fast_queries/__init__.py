"""Queries whose SQL is built once, since the ORM takes longer to build one than the database to run it.

They rest on Django's compiler internals. Use them only in the gate, the ledger, the turn with its results, and the bars
above every page, where `python -m benchmarks queries` shows the gain. Everywhere else, use the ORM.
"""
