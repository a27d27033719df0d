from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def galaxy(request: HttpRequest) -> HttpResponse:
    return render(request, "map/galaxy.html")
