"""The releases' folders, and clients for their sites."""

import json
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

from django.test import Client


class Release:
    def __init__(self, folder):
        self.folder, self.name = folder, folder.name
        self.facts = SimpleNamespace(**json.loads(self.read("facts.json")))
        self.time = datetime.fromisoformat(self.facts.time)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def answers(self):
        """By reader and path, in the order in which they were asked for."""
        lines = map(json.loads, self.read("answers.jsonl").splitlines())
        return {(line["reader"], line["path"]): line["answer"] for line in lines}

    def unpack_data_folder(self, home):
        with ZipFile(self.folder / "data-folder.zip") as archive:
            archive.extractall(home)

    def client(self, name="visitor"):
        """With the token or the session that the release gave to `name`."""
        client = SiteClient(headers={"host": "localhost"})
        if name in self.facts.tokens:
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.facts.tokens[name]}"
        elif name != "visitor":
            client.cookies["sessionid"] = self.facts.sessions[name]
        return client


RELEASES = [Release(path.parent) for path in sorted(Path(__file__).parent.glob("*/facts.json"))]


class SiteClient(Client):
    def read(self, path, **options):
        response = self.get(path, **options)
        assert response.status_code == 200, path
        return response

    def api(self, path):
        return self.read(f"/api/v1/{path}").json()

    def act(self, path, /, **body):
        response = self.post(f"/api/v1/{path}", body, content_type="application/json")
        assert response.status_code < 300, (path, response.text)
        return response.json() if response.content else None


def differences(released, present, place=""):
    """Each released value that is gone or has changed. An object may gain keys."""
    if isinstance(released, dict) and isinstance(present, dict):
        for key, value in released.items():
            if key in present:
                yield from differences(value, present[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(released, list) and isinstance(present, list):
        if len(released) != len(present):
            yield f"{place} had {len(released)} items and has {len(present)}"
        else:
            for index, pair in enumerate(zip(released, present, strict=True)):
                yield from differences(*pair, f"{place}[{index}]")
    elif released != present or isinstance(released, bool) != isinstance(present, bool):
        yield f"{place} was {released!r} and is {present!r}"
