from django.contrib.admin import apps
from django.db.models.signals import post_migrate


class OrganiserAdminConfig(apps.AdminConfig):
    default_site = "planetwars.organiser.site.OrganiserSite"

    def ready(self) -> None:
        super().ready()
        from planetwars.organiser import admins, roles

        admins.drop_foreign_admins()
        # Where Django creates its own permissions, so that an upgrade brings the groups up to date.
        post_migrate.connect(roles.after_migrating, sender=self)
