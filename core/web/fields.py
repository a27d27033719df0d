"""Form fields that all pages share."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.formats import get_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from core.actions.refusals import Malformed
from core.ruleset.values import LARGEST
from core.text.counts import grouped
from core.text.numbers import parse_typed


class LongSelect(forms.Select):
    """For thousands of options, where Django would render a template for each."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        rows = ((key, " selected" if str(key) in chosen else "", label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(self.attrs | (attrs or {})), options)


class LinesField(forms.CharField):
    """A browser counts a line end as one character towards `maxlength`, but posts two."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


class AmountField(forms.IntegerField):
    """A whole number, typed with or without grouped digits."""

    def __init__(self, *, min_value: int = 1, max_value: int = LARGEST, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}))
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def run_validators(self, value: int | None) -> None:
        try:
            super().run_validators(value)
        except forms.ValidationError as error:
            for each in error.error_list:
                each.params = grouped(each.params or {})
            raise

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return parse_typed(str(value), decimal_mark=get_format("DECIMAL_SEPARATOR"))
        except Malformed as refusal:
            raise forms.ValidationError(str(refusal), code=refusal.code) from None
