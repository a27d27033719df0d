from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from accounts.services.preferences import set_preferences
from clans.rights import viewer


def set_language(request: HttpRequest) -> HttpResponse:
    """The footer's switcher. A player's choice follows them to other browsers."""
    language = request.POST.get("language")
    if (player := viewer(request)) and language in dict(settings.LANGUAGES):
        set_preferences(player=player, language=language)
    return i18n.set_language(request)
