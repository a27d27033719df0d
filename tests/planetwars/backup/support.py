import hashlib
import json
from zipfile import ZipFile

from django.apps import apps

from planetwars.backup.archive import MANIFEST


def every_row():
    """Read through today's models, and not by the backup's own code."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def rewrite(source, target, change, *, checksums=True):
    """Copy a backup after `change(manifest, entries)`."""
    with ZipFile(source) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(entries.pop(MANIFEST))
    change(manifest, entries)
    if checksums:
        manifest["sha256"] = {name: hashlib.sha256(data).hexdigest() for name, data in entries.items()}
    with ZipFile(target, "w") as archive:
        for name, data in {**entries, MANIFEST: json.dumps(manifest)}.items():
            archive.writestr(name, data)
    return target
