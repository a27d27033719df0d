from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from accounts.discord.arrival import choose_name
from accounts.discord.oauth import Exchange
from accounts.views.base import next_address
from core.web.limits import limit_request


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    limit_request(request)
    process = AuthProcess.CONNECT if "connect" in request.POST else AuthProcess.LOGIN
    data = {"invitation": request.POST.get("invitation", "")[:64], "to": next_address(request)}
    return Exchange(request).get_provider().redirect(request, process, data=data)


urlpatterns = [
    path("", start, name="discord"),
    path("callback/", require_GET(OAuth2CallbackView.adapter_view(Exchange)), name="discord-callback"),
    path("name/", choose_name, name="discord-name"),
]
