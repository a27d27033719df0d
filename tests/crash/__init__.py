"""The crash test: `python3 manage.py crashtest`."""
