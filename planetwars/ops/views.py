from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from core.processes import status
from core.processes.outages import Outage, disk_is_full
from planetwars.ops.metrics import SiteCollector


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    health = status.health()
    cause = {"cause": Outage.DISK_FULL.value} if disk_is_full() else {}
    return JsonResponse(asdict(health) | cause, status=200 if health.ok else 503)


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    has_token = settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
    if not has_token and not request.user.is_superuser:
        hint = "Set PLANETWARS_METRICS_TOKEN and send it as `Authorization: Bearer`, or sign in as the admin.\n"
        return HttpResponse(hint, content_type="text/plain", status=403)
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_LATEST)
