"""The map's picture, for downloads and link previews."""

import hashlib
import re

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.picture.png import map_png
from core.actions.refusals import Malformed
from core.web.limits import Limit, client_address, limit_request
from core.web.requested_season import require_requested_season

PAINTINGS = Limit("map-pictures", most=15, seconds=60)


@require_safe
def map_picture(request: HttpRequest) -> HttpResponse:
    limit_request(request)
    season, wanted = require_requested_season(request), request.GET.get("turn", "")
    if not re.fullmatch(r"[0-9]{0,10}", wanted):
        raise Malformed("invalid", _("`turn` must be the number of a turn."))
    turn = int(wanted) if wanted else season.turn
    png = map_png(season, turn, before_painting=lambda: PAINTINGS.use(client_address(request)))
    # Of the content, since the world's revision would give away private actions.
    etag = f'"{hashlib.blake2b(png, digest_size=16).hexdigest()}"'
    response = HttpResponse(png, content_type="image/png", headers={"ETag": etag, "Cache-Control": "no-cache"})
    response["Content-Disposition"] = (
        content_disposition_header(False, f"{slugify(season.name) or 'map'}-{turn}.png") or ""
    )
    return get_conditional_response(request, etag=etag, response=response) or response
