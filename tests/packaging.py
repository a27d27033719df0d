"""Installs the project outside the checkout, from a wheel and from a git URL, and plays its demo.

Run as `python -m tests.packaging`, with uv on PATH. The git URL sees only what is committed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import requests

from tests.support.site import ROOT, SiteProcess, wait_until

STATIC_FILES = ("css/base.css", "js/site.js", "admin/css/base.css")


def uv(*arguments, cwd=ROOT):
    subprocess.run(["uv", "--quiet", *arguments], check=True, cwd=cwd)


def install(source, folder, locked):
    uv("venv", "--python", sys.executable, "venv", cwd=folder)
    uv("pip", "install", "--python", "venv/bin/python", "--constraint", locked, source, cwd=folder)
    return folder / "venv/bin/planetwars"


def check_demo(command, folder):
    arguments = ["demo", "--port", 0, "--turn-seconds", 2, "--seed", 1]
    site = SiteProcess([command, *arguments], {"PLANETWARS_HOME": folder / "home"}, folder / "log")

    def get(path, **headers):
        response = requests.get(site.url + path, headers=headers, timeout=60)
        assert response.status_code == 200, f"{path} answered {response.status_code}\n{site.output}"
        return response

    def finished_battles():
        return [battle for battle in get("/api/v1/battles/").json()["results"] if battle["status"] == "finished"]

    try:
        site.wait_until_healthy()
        assert "Galaxy" in get("/").text, "The home page is not the galaxy."
        assert "Galaxie" in get("/", **{"Accept-Language": "de"}).text, "The home page is not translated."
        for name in STATIC_FILES:
            assert get(f"/static/{name}").content
        wait_until(finished_battles, seconds=120, what="a finished battle")
        site.press_ctrl_c()
        assert site.wait() == 0 and "Traceback" not in site.output, site.output
    finally:
        site.destroy()


def main():
    with tempfile.TemporaryDirectory(prefix="planetwars-packaging-") as name:
        scratch = Path(name)
        locked = scratch / "locked.txt"
        uv("export", "--frozen", "--no-default-groups", "--no-emit-project", "--no-hashes", "--output-file", locked)
        uv("build", "--out-dir", scratch / "dist")
        sources = {"wheel": next(scratch.glob("dist/*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            folder = scratch / kind
            folder.mkdir()
            check_demo(install(source, folder, locked), folder)
            print(f"Installed from {kind}: serves pages, static files and German, and fights battles.")


if __name__ == "__main__":
    main()
