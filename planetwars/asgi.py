"""The site as an ASGI application. Pages go through WSGI, which serves synchronous views about three times as fast."""

import os

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "planetwars.settings")
pages = get_wsgi_application()

# These need Django set up, which the line above does.
from planetwars.runner.web import PAGE_THREADS  # noqa: E402
from planetwars.sockets import websocket_urlpatterns  # noqa: E402
from planetwars.web.door import SocketDoor  # noqa: E402
from planetwars.web.intake import Intake  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": Intake(WSGIMiddleware(pages, workers=PAGE_THREADS)),  # type: ignore[arg-type]
        "websocket": SocketDoor(websocket_urlpatterns),
    }
)
