"""The files in `deploy`, checked by their own tools where those can run, and against the code."""

import re
import shlex
import subprocess
import sys
from string import Template
from types import SimpleNamespace

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from common.front.connections import FILES_WANTED
from operations.serving.worker_processes import QUEUES_BY_WORKER
from tests.compatibility.settings_offered import effects_of
from tests.support import leave_out
from tests.support.nginx import Nginx
from tests.support.services import find_program, free_port
from tests.support.site import ROOT

SYSTEMD, DOCKER = ROOT / "deploy/systemd", ROOT / "deploy/docker"
SERVICES = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]
EVERY_PROCESS = sorted(["serve", "beat", *(f"worker {name}" for name in QUEUES_BY_WORKER)])


def values(path, key):
    return re.findall(rf"(?m)^{key}=(.*)", path.read_text())


def variables(path):
    """Return the variables that an environment file sets, or shows how to set."""
    return dict(re.findall(r"(?m)^#?([A-Z_]+)=(.*)", path.read_text()))


def process_of(command):
    """Parse a command as `ringside` would, and name the process that it starts."""
    name, *arguments = shlex.split(command)
    parser = load_command_class(get_commands()[name], name).create_parser("ringside", name)
    return f"{name} {getattr(parser.parse_args(arguments), 'queue', '')}".strip()


@pytest.mark.parametrize("misspelt", [False, True])
def test_systemd_finds_fault_with_the_units_only_if_a_key_is_misspelt(tmp_path, misspelt):
    analyze = find_program("systemd-analyze") or leave_out("systemd is not installed")
    for unit in [*SYSTEMD.glob("*.service"), SYSTEMD / "ringside.target"]:
        text = unit.read_text().replace("/opt/ringside/bin/ringside", sys.executable)
        (tmp_path / unit.name).write_text(text.replace("RestartSec", "RestartSecs") if misspelt else text)
    units = [tmp_path / name for name in ("ringside.target", *values(SYSTEMD / "ringside.target", "Wants"))]

    ran = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)

    # It also remarks on the machine's own units.
    remarks = [line for line in ran.stderr.splitlines() if "ringside" in line]
    assert (ran.returncode, bool(remarks)) == (0, misspelt), ran.stderr


def test_the_target_starts_every_process_of_a_site():
    started = []
    for unit in values(SYSTEMD / "ringside.target", "Wants"):
        instance = re.search(r"(?<=@)\w+|$", unit)[0]
        [command] = values(SYSTEMD / unit.replace(f"@{instance}", "@"), "ExecStart")
        command = Template(command.replace("%i", instance)).substitute(variables(SYSTEMD / "ringside.env"))
        started.append(process_of(command.removeprefix("/opt/ringside/bin/ringside ")))

    assert sorted(started) == EVERY_PROCESS


def test_nginx_accepts_its_files():
    with Nginx(SimpleNamespace(port=free_port())) as nginx:
        ran = subprocess.run([nginx.path, "-t", *nginx.arguments()], capture_output=True, text=True)

    assert (ran.returncode, "[warn]" in ran.stderr) == (0, False), ran.stderr


def test_compose_starts_every_process_of_a_site_and_publishes_only_the_proxy():
    ours = [service for service in SERVICES.values() if service["image"] == SERVICES["web"]["image"]]
    with_defaults = [re.sub(r"\$\{\w+:-(.*?)\}", r"\1", service["command"]) for service in ours]

    assert sorted(map(process_of, with_defaults)) == EVERY_PROCESS
    assert all(service["volumes"] == SERVICES["web"]["volumes"] for service in ours)
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]


def test_the_example_explains_each_variable_that_compose_reads():
    read = re.findall(r"\$\{(\w+)", (DOCKER / "compose.yaml").read_text())

    assert set(read) <= variables(DOCKER / "example.env").keys()


def test_both_ways_give_a_site_https_postgresql_a_shared_cache_and_enough_open_files():
    by_compose = SERVICES["web"]["environment"] | {"RINGSIDE_URL": "https://cards.example.org"}
    for environment in (variables(SYSTEMD / "ringside.env"), by_compose):
        effects = effects_of(environment | {"SECRET_KEY": "a fictional key"})

        assert (effects["SECURE_SSL_REDIRECT"], effects["DATABASES.default.NAME"]) == ("True", "ringside")
        assert effects["CACHES.default.LOCATION"].startswith("redis://")
    assert int(*values(SYSTEMD / "ringside-web.service", "LimitNOFILE")) >= FILES_WANTED
    assert SERVICES["web"]["ulimits"]["nofile"] >= FILES_WANTED
