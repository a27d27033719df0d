"""The forms that change a stored galaxy as a whole."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from campaign.galaxy.backdrop import read_picture
from campaign.galaxy.edits import Edits
from campaign.selectors.galaxies import galaxy_of
from campaign.services.galaxy_revision import galaxy_version
from core.admin import OperationForm
from core.files import FileError, read_upload
from core.files.schemas import explained
from organiser.editor.document import season_map
from seasons.plans import MOST_HOME_PLANETS


class EditorForm(OperationForm):
    """The script fills in `edits`. A refused form hands them back to it, so that no work is lost."""

    edits = forms.CharField(widget=forms.HiddenInput)
    version = forms.CharField(widget=forms.HiddenInput)
    picture = forms.FileField(
        label=_("Backdrop"),
        required=False,
        help_text=_("PNG, JPEG or WebP, up to 10 MB and 8,192 pixels."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp", "form": "editor-save"}),
    )

    page_template = "organiser/editor/page.html"

    def prepare(self) -> None:
        self.initial = {"reason": _("Drawing the galaxy")}

    def clean_edits(self) -> Edits:
        try:
            return Edits.model_validate_json(self.cleaned_data["edits"])
        except ValidationError as error:
            raise forms.ValidationError(str(explained(error, Edits))) from None

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        try:
            return read_picture(read_upload(upload)).webp if upload else None
        except FileError as error:
            raise forms.ValidationError(str(error)) from None

    def arguments(self) -> dict[str, Any]:
        values = self.cleaned_data
        return {"edits": values["edits"], "version": values["version"], "webp": values["picture"]}

    def details(self) -> str:
        edits = self.cleaned_data["edits"]
        counts = {name: len(getattr(edits, name)) for name in ("planets", "removed", "linked", "unlinked")}
        counts["picture"] = bool(self.cleaned_data["picture"])
        return ", ".join(f"{name}={count}" for name, count in counts.items() if count)

    def shown(self) -> dict[str, Any]:
        galaxy = galaxy_of(self.subject)
        return {"map": season_map(self.subject, galaxy), "version": galaxy_version(galaxy)}


class HomesForm(OperationForm):
    planets_each = forms.IntegerField(
        label=_("Planets for each faction"), min_value=1, max_value=MOST_HOME_PLANETS, initial=1
    )

    def arguments(self) -> dict[str, Any]:
        """Each dealing is another, for an organiser who does not like the last."""
        return super().arguments() | {"seed": secrets.randbits(62)}
