"""Strict fields: `true`, `"NaN"`, 1.5 and 10^30 are no amounts or ids."""

import re
from typing import Any

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty

from core.ruleset.values import LARGEST, Text
from core.text.numbers import LARGEST_ID


class WholeField(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        # Query strings and forms have only text.
        if isinstance(data, str) and re.fullmatch(r"-?[0-9]{1,30}", data.strip()):
            return int(data)
        if type(data) is not int:
            self.fail("invalid")
        return data


class AmountField(WholeField):
    def __init__(self, *, min_value: int = 1, max_value: int = LARGEST, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)


class IdField(AmountField):
    """An id. The view looks it up, and answers 404 if nothing has it."""

    def __init__(self, *, min_value: int = 1, max_value: int = LARGEST_ID, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)


class FlagField(serializers.BooleanField):
    """Left out of a form it is not given, where DRF's own would be false."""

    default_empty_html: Any = empty


@extend_schema_field(str)
class TextField(serializers.ReadOnlyField):
    """A text of the ruleset, in the request's language."""

    def to_representation(self, value: Text) -> str:
        return value.translated(get_language())
