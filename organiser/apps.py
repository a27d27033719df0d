from django.apps import AppConfig
from django.contrib.admin import apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class OrganiserConfig(AppConfig):
    name = "organiser"
    verbose_name = _("Administration")


class OrganiserAdminConfig(apps.AdminConfig):
    default = False
    default_site = "organiser.site.OrganiserSite"

    def ready(self) -> None:
        super().ready()
        from organiser import admin, roles

        admin.drop_foreign_admins()
        # Where Django creates its own permissions, so that an upgrade brings the groups up to date.
        post_migrate.connect(roles.after_migrating, sender=self)
