"""The classes that every app's admin is made of, and the admin of seasons' records."""

from core.admin import records  # noqa: F401 - registers the models
from core.admin.addresses import list_of, page_of
from core.admin.base import RecordAdmin
from core.admin.filters import SeasonFilter, choice_filter
from core.admin.operations import OperationForm, operation

__all__ = ["OperationForm", "RecordAdmin", "SeasonFilter", "choice_filter", "list_of", "operation", "page_of"]
