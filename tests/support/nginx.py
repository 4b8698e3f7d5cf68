"""A throwaway nginx, configured by the production manual's own blocks."""

import re
import socket
import ssl
import subprocess

from tests.support.services import Server, free_port
from tests.support.site import ROOT

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Server):
    """Stands in front of a site, with nothing of the manual changed but addresses and the certificate."""

    name = program = "nginx"

    def __init__(self, site):
        super().__init__()
        self.site, self.plain_port = site, free_port()
        self.url = f"https://127.0.0.1:{self.port}"

    def prepare(self):
        self.folder.chmod(0o711)  # Started by root, its workers run as nobody.
        self._make_certificate()
        manual = (ROOT / "docs/running/production.md").read_text()
        site, main = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{self.site.port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/cards.example.org": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        folders = "".join(f"{name}_temp_path {name};\n" for name in _TEMPORARY)
        (self.folder / "nginx.conf").write_text(
            f"daemon off;\npid pid;\n{main}\nhttp {{\naccess_log off;\n{folders}{site}}}\n"
        )

    def arguments(self):
        return ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _make_certificate(self):
        command = [
            "openssl",
            "req",
            "-x509",
            "-nodes",
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
        ]
        command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
