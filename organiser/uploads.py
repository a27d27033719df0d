"""Forms with a preview. An upload is kept until the next sending, as a browser forgets the chosen file."""

import hashlib
import re
from datetime import timedelta
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext as _

from core.admin import OperationForm
from core.files import FileError, read_upload

FOLDER = "previews"
KEPT_FOR = timedelta(days=1)


def file_field(label: Any, help_text: Any) -> forms.FileField:
    return forms.FileField(label=label, help_text=help_text, required=False, allow_empty_file=True)


class PreviewedForm(OperationForm):
    """Its operation runs only on what has been previewed. `clean` sets `print`, which differs if the preview would."""

    def prepare(self) -> None:
        self.kept: dict[str, dict[str, str]] = {}
        self.print = ""
        self.fields["reason"].required = "create" in self.data
        self.unlogged += tuple(name for name, field in self.fields.items() if isinstance(field, forms.FileField))

    def is_confirmed(self) -> bool:
        return self.is_valid() and "create" in self.data and not self.changed_since_preview

    @property
    def changed_since_preview(self) -> bool:
        return "create" in self.data and self.data.get("previewed") != self.print

    def details(self) -> str:
        files = (f"{name}={file['name']}" for name, file in self.kept.items())
        return ", ".join(filter(None, (super().details(), *files)))

    def add_lines(self, name: str | None, error: Exception) -> None:
        """A table's mistakes are a line each."""
        self.add_error(name, forms.ValidationError(str(error).split("\n")))

    def file_bytes(self, name: str) -> bytes | None:
        """A new upload, or else the one that the last preview kept."""
        if upload := self.cleaned_data.get(name):
            try:
                data = read_upload(upload)
            except FileError as error:
                self.add_error(name, str(error))
                return None
            self.kept[name] = {"handle": keep(data), "name": upload.name}
            return data
        handle = self.data.get(f"{name}_kept")
        if not handle:
            return None
        if (earlier := fetch(handle)) is None:
            self.add_error(name, _("The upload is no longer here. Choose the file again."))
        else:
            label = "".join(filter(str.isprintable, self.data.get(f"{name}_name", "")[:255]))
            self.kept[name] = {"handle": handle, "name": label}
        return earlier


def keep(data: bytes) -> str:
    """Store the bytes, and return the handle that fetches them."""
    handle = hashlib.sha256(data).hexdigest()
    if fetch(handle) is None:
        default_storage.delete(f"{FOLDER}/{handle}")
        default_storage.save(f"{FOLDER}/{handle}", ContentFile(data))
    return handle


def fetch(handle: str) -> bytes | None:
    if not re.fullmatch(r"[0-9a-f]{64}", handle):
        return None
    try:
        with default_storage.open(f"{FOLDER}/{handle}") as file:
            data = file.read()
    except FileNotFoundError:
        return None
    return data if hashlib.sha256(data).hexdigest() == handle else None  # A full disk leaves a part of it.


def forget_old_uploads() -> None:
    try:
        for name in default_storage.listdir(FOLDER)[1]:
            # The file system's time, not the game's.
            if default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - KEPT_FOR:
                default_storage.delete(f"{FOLDER}/{name}")
    except FileNotFoundError:
        return
