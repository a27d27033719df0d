"""Links and secrets that the organiser passes on."""

from django.conf import settings
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import Promise

from core.admin.addresses import page_of


def to_copy(text: str) -> str:
    local = text.startswith(settings.SITE_URL) and not settings.PUBLIC_URL
    return render_to_string("organiser/to_copy.html", {"text": text, "local": local})


def secret_page(request: HttpRequest, subject: models.Model, secret: str, advice: str | Promise) -> HttpResponse:
    context = {"title": str(subject), "advice": advice, "secret": to_copy(secret), "back": page_of(subject)}
    return render(request, "organiser/secret.html", admin.site.each_context(request) | context)
