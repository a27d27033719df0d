from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from clans.models import ClanIcon

# The address changes with the picture, so it may be kept for good.
_HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}


@require_safe
def clan_icon(request: HttpRequest, pk: int, digest: str) -> HttpResponse:
    icon = get_object_or_404(ClanIcon, clan_id=pk, clan__icon_digest=digest)
    return HttpResponse(bytes(icon.webp), content_type="image/webp", headers=_HEADERS)
