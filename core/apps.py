from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = _("Seasons and events")

    def ready(self) -> None:
        from core.web.converters import IdConverter

        register_converter(IdConverter, "id")
        autodiscover_modules("events", "jobs")
