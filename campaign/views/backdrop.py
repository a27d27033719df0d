from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.models import Backdrop
from core.files.pictures import picture_response


@require_safe
def backdrop(request: HttpRequest, pk: int, fingerprint: str) -> HttpResponse:
    return picture_response(get_object_or_404(Backdrop, pk=pk, fingerprint=fingerprint).webp)
