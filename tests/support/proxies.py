"""PgBouncer and nginx on loopback."""

import re
import socket
from contextlib import suppress

from tests.support.certificates import server_file
from tests.support.services import Service, find_program, free_port
from tests.support.site import ROOT


class Proxy(Service):
    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class PgBouncer(Proxy):
    """In transaction mode, and giving each transaction another session than the last."""

    def __init__(self, database):
        super().__init__()
        self.database = database
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.give_up_root()

    def command(self):
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.database.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
            "server_reset_query = DISCARD ALL\nserver_reset_query_always = 1\n"
        )
        return [find_program("pgbouncer"), "pgbouncer.ini"]


class Nginx(Proxy):
    """With the shipped file, changed only where it tells the operator to, and in its ports and logs' folder."""

    def __init__(self):
        super().__init__()
        self.plain_port, self.site_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.folder.chmod(0o755)

    def command(self):
        shipped = (ROOT / "deploy/nginx.conf").read_text()
        _open_files, connections = re.findall(r"^# +(worker_.*;)$", shipped, re.MULTILINE)
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{self.site_port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            r"/etc/letsencrypt/\S+\.pem": server_file(),
            "/var/log/nginx": str(self.folder),
        }.items():
            shipped = re.sub(theirs, ours, shipped)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid pid; events {{ {connections} }} http {{ access_log access.log; {scratch}\n{shipped} }}"
        )
        return [find_program("nginx"), "-p", self.folder, "-e", "error.log", "-c", "nginx.conf"]

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))
