"""Installs the project outside the checkout, from a wheel and from a git URL, and plays its demo.

No test tool is installed there, so a dependency that only they bring in is missed here as it would be by an operator.

Run as `python -m tests.packaging`, with uv on PATH. The git URL sees only what is committed.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import requests

from tests.support.services import Postgres, Redis
from tests.support.site import ROOT, SiteProcess, wait_until

STATIC_FILES = ("css/base.css", "js/site.js", "admin/css/base.css")


def uv(*arguments, cwd=ROOT):
    subprocess.run(["uv", "--quiet", *arguments], check=True, cwd=cwd)


def install(source, folder, locked):
    uv("venv", "--python", sys.executable, "venv", cwd=folder)
    uv("pip", "install", "--python", "venv/bin/python", "--constraint", locked, source, cwd=folder)
    return folder / "venv/bin/planetwars"


def check_demo(command, folder, **services):
    arguments = ["demo", "--port", 0, "--turn-seconds", 2, "--seed", 1]
    site = SiteProcess([command, *arguments], {"PLANETWARS_HOME": folder / "home", **services}, folder / "log")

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
        for address in re.findall(r'"(/static/[^"#]+\.(?:js|css))"', get("/").text):
            assert "immutable" in get(address).headers["Cache-Control"], f"{address} is not kept."
        wait_until(finished_battles, seconds=120, what="a finished battle")
        site.press_ctrl_c()
        assert site.wait() == 0 and "Traceback" not in site.output, site.output
    finally:
        site.destroy()


def check_roles(command, folder, services):
    """Carry on the demo's season with a process for each role, as a large site runs."""
    environment = {"PLANETWARS_HOME": folder / "home", **services}
    roles = [["web", "--port", 0], ["worker"], ["scheduler"]]
    processes = [SiteProcess([command, *role], environment, folder / f"{role[0]}.log") for role in roles]

    def newest_result():
        battles = requests.get(f"{processes[0].url}/api/v1/battles/", timeout=60).json()["results"]
        return max(battle["id"] for battle in battles if battle["status"] == "finished")

    try:
        processes[0].wait_until_healthy()
        before = newest_result()
        wait_until(lambda: newest_result() > before, seconds=120, what="a battle fought by the worker")
        for process in processes:
            assert process.process.poll() is None and "Traceback" not in process.output, process.output
    finally:
        for process in processes:
            process.destroy()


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
        with Postgres(durable=False) as database, Redis() as broker:
            command, folder = scratch / "wheel/venv/bin/planetwars", scratch / "production"
            services = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
            folder.mkdir()
            check_demo(command, folder, **services)
            check_roles(command, folder, services)
            print("Installed from wheel: fights battles on PostgreSQL and Redis, in one process and in three.")


if __name__ == "__main__":
    main()
