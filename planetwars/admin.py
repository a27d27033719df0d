from django.contrib import admin
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext_lazy as _

from core.admin import RecordAdmin, operation
from core.models import World
from planetwars.backup import backup_response


@admin.register(World)
class WorldAdmin(RecordAdmin):
    list_display = ("id", "season", "revision")
    search_fields = ("season__name",)

    @operation(
        _("Download a backup"),
        _("The file holds the whole site, with its secret key and password hashes. Keep it where nobody can read it."),
        on_list=True,
        reveals=True,
    )
    def download_backup(self, request: HttpRequest) -> FileResponse:
        return backup_response()
