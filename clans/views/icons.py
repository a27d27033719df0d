from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from clans.models import ClanIcon
from core.files.pictures import picture_response


@require_safe
def clan_icon(request: HttpRequest, pk: int, digest: str) -> HttpResponse:
    icon = get_object_or_404(ClanIcon, clan_id=pk, clan__icon_digest=digest)
    return picture_response(icon.webp)
