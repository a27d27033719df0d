from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from clans.models.players import Player
from core import clock


class Post(models.Model):
    """A message on a clan's private board, in Markdown."""

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="posts", verbose_name=_("clan"))
    author = models.ForeignKey(Player, models.CASCADE, related_name="posts", verbose_name=_("author"))
    text = models.TextField(_("text"))
    pinned = models.BooleanField(_("standing orders"), default=False)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("post")
        verbose_name_plural = _("posts")
        constraints = [
            models.UniqueConstraint(fields=["clan"], condition=models.Q(pinned=True), name="one_pinned_post_a_clan")
        ]

    def __str__(self) -> str:
        return f"{self.author}: {self.text[:40]}"
