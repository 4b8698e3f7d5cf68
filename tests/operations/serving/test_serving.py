"""`ringside serve`, in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
from django.utils import translation
from django.utils.translation import gettext
from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.migrated import migrate
from tests.support.remote import Caller
from tests.support.ring import answer, is_over
from tests.support.site import ROOT, Site

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]
LOCKED = ["--quiet", "--constraint", ROOT / "requirements.txt"]


def fight_a_bot_in_thai(site, visit):
    page = visit(site.url, "player", password=site.password)
    expect(page.get_by_text("This is a demo site")).to_be_visible()
    page.context.set_extra_http_headers({"Accept-Language": "th"})
    page.reload()
    with translation.override("th"):
        fight_to_the_end(site, page)
    expect(page.locator(".verdict")).to_contain_text(re.compile("[ก-๙]"))
    assert "Traceback" not in site.output


def fight_to_the_end(site, page):
    page.get_by_role("link", name=gettext("Play"), exact=True).click()
    page.get_by_role("link", name=gettext("New bout")).first.click()
    page.get_by_label(gettext("Your deck")).select_option(index=0)
    page.get_by_role("button", name=gettext("Ring the bell")).click()
    while not is_over(page):
        answer(page)

    page.get_by_text(gettext("Check the result"), exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name=gettext("Export")).click()
    export = json.loads(download.value.path().read_text())
    assert export["setup"]["revisions"], "the deck should be led by a fighter from the registry"
    expect(page.locator(".scorecard tbody tr")).to_have_count(len(export["scorecards"]))
    assert site.run("verify_bout", download.value.path()).returncode == 0
    assert page.evaluate("document.fonts.load('1em Anton').then((faces) => faces.length)") == 1


def python(folder, *arguments):
    # uv would otherwise trust only its own list of certificates.
    environment = os.environ | {"UV_SYSTEM_CERTS": "true"}
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, env=environment, check=True)


def installed_files(folder):
    """Return the path and checksum of each file, but for the script and the installer's own notes."""
    [record] = folder.glob("env/lib/*/site-packages/ringside-*.dist-info/RECORD")
    return {line for line in record.read_text().splitlines() if not line.startswith(("..", "ringside-"))}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo, started from nothing by a Ringside that was installed from a wheel, outside the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    python(folder, "build", "--installer", "uv", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    python(folder, "venv", "--without-pip", "env")
    python(folder, "uv", "pip", "install", "--python", "env/bin/python", *LOCKED, wheel)
    with Site(folder, [folder / "env/bin/ringside"]) as site:
        site.start("--demo", seconds=600)
        yield site


def test_installed_from_a_wheel_the_demo_runs_a_bout_in_thai(demo, visit):
    assert "Making a new site's database" in demo.output
    fight_a_bot_in_thai(demo, visit)


def test_a_choice_survives_a_kill_and_the_demo_keeps_its_password(demo):
    password = demo.password
    player, rival = (Caller(demo, name, demo.succeed("token", name)) for name in ("player", "rival"))
    path = f"bouts/{player.call_once('bouts/', {'opponents': ['rival'], 'clock_seconds': 10})['id']}/"
    prompt = rival.call_once(path + "join/", {})["prompt"]["id"]
    player.call_once(path + "actions/", {"prompt": prompt, "action": {"defence": "basic-guard-low"}})
    demo.stop(kill=True)
    demo.start("--demo")

    def reveals():
        return [row for row in player.call_once(path + "events/")["results"] if row["kind"] == "reveal"]

    # Nobody chooses now: the sweep alone must time the other seat out.
    [reveal] = wait_until(reveals)
    assert reveal["data"]["choices"][0]["defence"]["card"] == "basic-guard-low"
    assert [seat["missed"] for seat in player.call_once(path)["seats"]] == [0, 1]
    assert demo.password == password
    assert "Making" not in demo.output
    assert not (demo.folder / "var/before-upgrades").exists()
    assert "Traceback" not in demo.output


def test_installed_from_git_the_demo_runs_a_bout_in_thai(demo, visit):
    demo.stop()
    from_the_wheel = installed_files(demo.folder)
    # The dependencies are left in place.
    python(demo.folder, "uv", "pip", "uninstall", "--quiet", "--python", "env/bin/python", "ringside")
    pip = ["pip", "--python", "env/bin/python"]
    python(demo.folder, *pip, "install", "--no-compile", *LOCKED, f"git+{ROOT.as_uri()}")
    # The very same files would only make the same demo again, which is slow.
    if installed_files(demo.folder) != from_the_wheel:
        shutil.rmtree(demo.folder / "var")
    demo.start("--demo", seconds=600)

    fight_a_bot_in_thai(demo, visit)


def test_an_empty_site_prints_its_set_up_link_once_that_works_and_keeps_its_port(tmp_path, monkeypatch):
    with Site(tmp_path) as site:
        migrate(site)
        with monkeypatch.context() as only_reading_the_output:
            only_reading_the_output.setattr(site, "is_ready", lambda: True)
            site.start()
        with urllib.request.urlopen(re.search(r"http\S+/setup/\S+", site.output)[0]) as page:
            assert b"First administrator" in page.read()

        second = site.run("serve", "--port", site.port)

        assert second.returncode == 1
        assert "already in use" in second.stderr
