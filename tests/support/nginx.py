"""A throwaway nginx, configured by the files in `deploy/nginx`."""

import socket
import ssl
import subprocess

from tests.support.services import Server, free_port
from tests.support.site import ROOT

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Server):
    """Stands in front of a site, with nothing in those files changed but addresses, paths and the user."""

    name = program = "nginx"

    def __init__(self, site):
        super().__init__()
        self.site, self.plain_port = site, free_port()
        self.url = f"https://127.0.0.1:{self.port}"

    def prepare(self):
        self.folder.chmod(0o711)  # Started by root, its workers run as nobody.
        self.certificate = make_certificate(self.folder)
        self.tls = ssl.create_default_context(cafile=self.certificate)
        folders = "".join(f"{name}_temp_path {name};\n" for name in _TEMPORARY)
        self._copy(
            "nginx.conf",
            {
                "user www-data;": "daemon off;",
                "/run/nginx.pid": "pid",
                "/var/log/nginx/error.log": "stderr",
                "/var/log/nginx/access.log": "off",
                "include /etc/nginx/conf.d/*.conf;": f"{folders}include ringside.conf;",
            },
        )
        self._copy(
            "ringside.conf",
            {
                "127.0.0.1:8000": f"127.0.0.1:{self.site.port}",
                "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
                "listen 443 ": f"listen 127.0.0.1:{self.port} ",
                "/etc/letsencrypt/live/cards.example.org": str(self.folder),
            },
        )

    def _copy(self, name, changes):
        text = (ROOT / "deploy/nginx" / name).read_text()
        for shipped, ours in changes.items():
            assert shipped in text
            text = text.replace(shipped, ours)
        (self.folder / name).write_text(text)

    def arguments(self):
        return ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def make_certificate(folder, days=30):
    """Write `privkey.pem` and a self-signed `fullchain.pem` for 127.0.0.1, and return the second's path."""
    command = ["openssl", "req", "-x509", "-nodes", "-days", str(days)]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return folder / "fullchain.pem"
