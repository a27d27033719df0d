"""Which fields neither the admin nor an export shows."""

import re

# Told by name, so that a field added later is safe before anybody thinks of it.
_SECRET_NAME = re.compile(r"(^|_)(code|digest|epoch|key|password|secret|seed|snapshot|token|url)($|_)")


def is_secret(field_name: str) -> bool:
    return bool(_SECRET_NAME.search(field_name))
