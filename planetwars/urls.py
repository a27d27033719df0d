"""Every route of the site."""

urlpatterns: list = []
