"""Keeps the names of earlier releases working. Each released package imports this before anything else."""

import sys

from core.moved.importer import MovedNamesFinder
from core.moved.lookup import present_name, present_permission

__all__ = ["present_name", "present_permission"]

sys.meta_path.insert(0, MovedNamesFinder())
