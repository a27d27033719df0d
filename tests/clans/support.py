from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.services.treaties import accept_treaty, offer_treaty
from clans.models import Treaty
from tests.support.world import fresh


def sign(world, kind):
    """Red offers and Blue accepts."""
    return accept_treaty(player=world.cy, treaty=offer_treaty(player=world.ada, clan=world.blue, kind=kind))


def open_treaties():
    return sorted(Treaty.objects.exclude(status="ended").values_list("kind", "status"))


def roles(*players):
    return [fresh(player).role for player in players]


def picture(kind="PNG", size=(64, 48), mode="RGB", colour="red", **options):
    data = BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


def upload(data, name="icon.png"):
    return SimpleUploadedFile(name, data)
