from django.urls import path

from clans.accounts import urls as people
from planetwars.accounts import api, views

urlpatterns = [
    *people.urlpatterns,
    path("account/export/", views.export, name="export-account"),
    path("account/delete/", views.delete, name="delete-account"),
]

api_urlpatterns = [
    *people.api_urlpatterns,
    path("me/", api.MeView.as_view(), name="api-me"),
    path("me/export/", api.ExportView.as_view(), name="api-export-account"),
    path("me/delete/", api.DeletionView.as_view(), name="api-delete-account"),
]
