"""The only way in which the admin changes anything.

An operation has a permission of its own, asks for a reason on a confirmation page, calls a service and is logged in the
same transaction.
"""

import secrets
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core.actions.idempotency import answer_once, fingerprint
from core.actions.refusals import Refusal
from core.admin.addresses import list_of, page_of
from core.admin.log import as_logged, log_deed
from core.web.forms import TOKEN_FIELD


class OperationForm(forms.Form):
    """`subject` is the row that the operation is about, or None for one on the list."""

    reason = forms.CharField(
        label=_("Reason"), max_length=300, help_text=_("It goes into the log, together with your name.")
    )

    page_template = "organiser/operation.html"
    unlogged: tuple[str, ...] = ()

    def __init__(self, *args: Any, subject: Any = None, **kwargs: Any) -> None:
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)
        self.subject = subject
        self.fields["reason"] = self.fields.pop("reason")
        self.prepare()

    def prepare(self) -> None:
        """Fit choices and initial values to the subject."""

    def is_confirmed(self) -> bool:
        return self.is_valid()

    def arguments(self) -> dict[str, Any]:
        """What the operation's method is called with."""
        return {name: value for name, value in self.cleaned_data.items() if name != "reason"}

    def details(self) -> str:
        """What the log says of the form, beside the reason."""
        stated = {name: as_logged(value) for name, value in self.cleaned_data.items() if name in self.fields}
        skipped = ("reason", *self.unlogged)
        return ", ".join(f"{name}={value}" for name, value in stated.items() if value and name not in skipped)


@dataclass(frozen=True)
class Operation:
    key: str
    label: str | Promise
    explanation: str | Promise
    run: Callable[..., Any]
    form: type[OperationForm]
    offered: Callable[[Any], object]
    on_list: bool
    destructive: bool
    reveals: bool


def operation(
    label: str | Promise,
    explanation: str | Promise,
    *,
    form: type[OperationForm] = OperationForm,
    offered: Callable[[Any], object] = lambda subject: True,
    on_list: bool = False,
    destructive: bool = False,
    reveals: bool = False,
    grave: bool = False,  # What the first release called `destructive`.
) -> Callable[[Callable[..., Any]], Operation]:
    """Declare a `RecordAdmin` method `(self, request, subject, **arguments)`; with `on_list` it gets no subject.

    Its name is the permission's codename. It may return the row to show next, or a response. `offered` only hides the
    button, as the service has the last word. With `reveals` it changes nothing and answers with a secret, so it
    runs outside a transaction and its response is not kept for a repeat.
    """
    destructive = destructive or grave
    return lambda run: Operation(run.__name__, label, explanation, run, form, offered, on_list, destructive, reveals)


def operation_page(request: HttpRequest, owner: admin.ModelAdmin, chosen: Operation, subject: Any) -> HttpResponseBase:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = chosen.form(*posted, subject=subject)
    if form.is_confirmed():
        try:
            return _once(request, chosen, lambda: _carry_out(request, owner, chosen, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        **owner.admin_site.each_context(request),
        "title": chosen.label,
        "opts": owner.opts,
        "operation": chosen,
        "subject": subject,
        "form": form,
        "back": page_of(subject) if subject else list_of(owner.model),
        "token": {"name": TOKEN_FIELD, "value": secrets.token_urlsafe(16)},
    }
    return TemplateResponse(request, form.page_template, context)


def _once(request: HttpRequest, chosen: Operation, answer: Callable[[], Any]) -> HttpResponseBase:
    """A double click must not run two turns or pay twice."""
    if chosen.reveals or not request.POST.get(TOKEN_FIELD):
        return answer()
    key = fingerprint(request.path, repr(sorted(request.POST.lists())))
    return answer_once(player_id=request.user.pk or 0, key=key, request_print=key, answer=answer)


def _carry_out(request: HttpRequest, owner: admin.ModelAdmin, chosen: Operation, form: OperationForm) -> Any:
    subject = form.subject
    with nullcontext() if chosen.reveals else transaction.atomic():
        result = chosen.run(owner, request, *([] if chosen.on_list else [subject]), **form.arguments())
        about = subject or (result if isinstance(result, owner.model) else None)
        # Read again, so that a name that was just changed or erased is not written down.
        remaining = about and owner.model._default_manager.filter(pk=about.pk).first()
        reason = form.cleaned_data["reason"]
        log_deed(
            request.user, chosen.label, about=remaining or about or owner.model, reason=reason, details=form.details
        )
    if isinstance(result, HttpResponseBase):
        return result
    messages.success(request, _("Done: %(operation)s.") % {"operation": chosen.label})
    shown = result if isinstance(result, models.Model) else remaining
    return HttpResponseRedirect(page_of(shown) if shown else list_of(owner.model))
