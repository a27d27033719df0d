#!/usr/bin/env python3
"""Django's commands."""

from planetwars.cli import main

if __name__ == "__main__":
    main()
