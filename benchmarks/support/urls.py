from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.response import Response

from planetwars import urls

# The bare view comes first, so that finding it costs the baseline nothing.
urlpatterns = [path("bare/", api_view()(lambda request: Response({}))), *urls.urlpatterns]
