"""Where planets' pictures are served."""

from django.urls import path

from core.art.views import planet_picture

urlpatterns = [
    path("art/<slug:body>/<slug:biome>/<int:variant>/<int:size>.webp", planet_picture, name="planet-art"),
]
