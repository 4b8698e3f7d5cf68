"""`ringside serve`, in a process of its own."""

import json
import os
import re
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


def fight_a_bot_as_player(site, visit, language="en-gb"):
    page = visit(site.url, "player", password=site.password)
    expect(page.get_by_text("This is a demo site")).to_be_visible()
    page.context.set_extra_http_headers({"Accept-Language": language})
    page.reload()
    with translation.override(language):
        fight_to_the_end(site, page)
    return page


def fight_to_the_end(site, page):
    page.get_by_role("link", name=gettext("Play"), exact=True).click()
    page.get_by_role("link", name=gettext("New bout")).first.click()
    page.get_by_label(gettext("Your deck")).select_option(index=0)
    page.get_by_role("button", name=gettext("Ring the bell")).click()
    while not is_over(page):
        answer(page)

    with page.expect_download() as download:
        page.get_by_role("link", name=gettext("Export")).click()
    export = json.loads(download.value.path().read_text())
    assert export["setup"]["revisions"], "the deck should be led by a fighter from the registry"
    expect(page.locator(".scorecard tbody tr")).to_have_count(len(export["scorecards"]))
    assert site.run("verify_bout", download.value.path()).returncode == 0
    assert page.evaluate("document.fonts.load('1em Anton').then((faces) => faces.length)") == 1


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("demo")) as site:
        migrate(site)
        site.start("--demo")
        yield site


@pytest.mark.slow
def test_the_demo_player_fights_a_bout_to_its_end(demo, visit):
    fight_a_bot_as_player(demo, visit)

    assert "Traceback" not in demo.output


@pytest.mark.slow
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
    assert not (demo.folder / "var/before-upgrades").exists()
    assert "Traceback" not in demo.output


@pytest.mark.slow
def test_an_empty_site_prints_a_link_for_its_first_administrator_and_keeps_its_port(tmp_path):
    with Site(tmp_path) as site:
        migrate(site)
        site.start()
        with urllib.request.urlopen(re.search(r"http\S+/setup/\S+", site.output)[0]) as page:
            assert b"First administrator" in page.read()

        second = site.run("serve", "--port", site.port)

        assert second.returncode == 1
        assert "already in use" in second.stderr


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_installed_from_a_wheel_and_then_from_git_the_demo_runs_a_bout_in_thai(tmp_path, visit):
    def python(*arguments):
        # uv would otherwise trust only its own list of certificates.
        environment = os.environ | {"UV_SYSTEM_CERTS": "true"}
        subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, env=environment, check=True)

    def installed_files():
        """Return the path and checksum of each file, but for the script and the installer's own notes."""
        [record] = tmp_path.glob("env/lib/*/site-packages/ringside-*.dist-info/RECORD")
        return {line for line in record.read_text().splitlines() if not line.startswith(("..", "ringside-"))}

    def fight_in_the_demo(folder):
        folder.mkdir(exist_ok=True)
        with Site(folder, [tmp_path / "env/bin/ringside"]) as site:
            site.start("--demo")
            page = fight_a_bot_as_player(site, visit, "th")
            expect(page.locator(".verdict")).to_contain_text(re.compile("[ก-๙]"))

    locked = ["--quiet", "--constraint", ROOT / "requirements.txt"]
    python("build", "--installer", "uv", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    python("venv", "--without-pip", "env")
    python("uv", "pip", "install", "--python", "env/bin/python", *locked, wheel)
    from_the_wheel = installed_files()
    fight_in_the_demo(tmp_path / "wheel")

    # Only the dependencies are left for the second.
    pip = ["pip", "--python", "env/bin/python"]
    python(*pip, "uninstall", "--quiet", "--yes", "ringside")
    python(*pip, "install", "--no-compile", *locked, f"git+{ROOT.as_uri()}")
    # The very same files would only make the same demo again, which is slow.
    fight_in_the_demo(tmp_path / ("wheel" if installed_files() == from_the_wheel else "git"))
