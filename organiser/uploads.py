"""Keeps an upload between a preview and the form's next sending, as a browser forgets the chosen file."""

import hashlib
import re
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

FOLDER = "previews"
KEPT_FOR = timedelta(days=1)


def keep(data: bytes) -> str:
    """Store the bytes, and return the handle that fetches them."""
    handle = hashlib.sha256(data).hexdigest()
    if not default_storage.exists(f"{FOLDER}/{handle}"):
        default_storage.save(f"{FOLDER}/{handle}", ContentFile(data))
    return handle


def fetch(handle: str) -> bytes | None:
    if not re.fullmatch(r"[0-9a-f]{64}", handle):
        return None
    try:
        with default_storage.open(f"{FOLDER}/{handle}") as file:
            return file.read()
    except FileNotFoundError:
        return None


def forget_old_uploads() -> None:
    try:
        for name in default_storage.listdir(FOLDER)[1]:
            # The file system's time, not the game's.
            if default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - KEPT_FOR:
                default_storage.delete(f"{FOLDER}/{name}")
    except FileNotFoundError:
        return
