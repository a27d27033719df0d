from django.contrib.admin.models import LogEntry
from django.utils import translation
from django.utils.translation import gettext_lazy

from core.admin.log import log_deed
from core.models import Season
from tests.organiser.support import superuser
from tests.pages.forms import Visitor


def test_the_log_reads_in_the_readers_language(world):
    root = superuser()
    with translation.override("de"):
        german = translation.gettext("End the season")
        log_deed(root, gettext_lazy("End the season"), about=world.season, reason="new", details="turn=3")
    stored = LogEntry.objects.get()
    LogEntry.objects.create(
        user=root,
        content_type=stored.content_type,
        object_id=stored.object_id,
        action_flag=2,
        change_message=f"{german}: old",
    )
    history = f"/admin/{Season._meta.app_label}/season/{world.season.pk}/history/"
    for language, label in (("en", "End the season"), ("de", german)):
        reader = Visitor(root, language)
        for address in ("/admin/admin/logentry/", history):
            words = reader.open(address).words
            assert f"{label}: new (turn=3)" in words and f"{label}: old" in words
        assert '{"' not in reader.open(f"/admin/admin/logentry/{stored.pk}/change/").words
