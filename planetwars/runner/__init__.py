"""Runs the web server, the worker and the scheduler, together or apart."""
