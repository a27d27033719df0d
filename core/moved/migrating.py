"""Migration operations that move a model to another app, with its rows, permissions and entries in the admin's log."""

from functools import partial
from typing import Any

from django.db import migrations


def hand_over_table(model: str, table: str) -> migrations.SeparateDatabaseAndState:
    """For the old app. The new app then declares the model, in its state only."""
    return migrations.SeparateDatabaseAndState(
        database_operations=[migrations.AlterModelTable(model, table)],
        state_operations=[migrations.DeleteModel(model)],
    )


def move_content_type(old: str, new: str) -> migrations.RunPython:
    """Both are `app.model`. The migration must depend on `auth` and `contenttypes`."""
    return migrations.RunPython(partial(_relabel, old, new), partial(_relabel, new, old))


def _relabel(old: str, new: str, apps: Any, editor: Any) -> None:
    (old_app, old_model), (new_app, new_model) = old.split("."), new.split(".")
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label=old_app, model=old_model).update(app_label=new_app, model=new_model)
    permissions = apps.get_model("auth", "Permission").objects
    for permission in permissions.filter(content_type__app_label=new_app, content_type__model=new_model):
        permission.codename = permission.codename.replace(old_model, new_model)
        permission.save(update_fields=["codename"])
