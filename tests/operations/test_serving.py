"""`ringside serve`, in a process of its own."""

import json
import re
import subprocess
import sys
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.ring import answer, is_over
from tests.support.site import ROOT, Site


def fight_a_bot_as_player(site, visit):
    page = visit(site.url, "player", password=site.password)
    expect(page.get_by_text("This is a demo site")).to_be_visible()
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="New bout").first.click()
    page.get_by_label("Your deck").select_option(index=0)
    page.get_by_role("button", name="Ring the bell").click()
    while not is_over(page):
        answer(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    export = json.loads(download.value.path().read_text())
    assert export["setup"]["revisions"], "the deck should be led by a fighter from the registry"
    expect(page.locator(".scorecard tbody tr")).to_have_count(len(export["scorecards"]))
    assert site.run("verify_bout", download.value.path()).returncode == 0
    assert page.evaluate("document.fonts.load('1em Anton').then((faces) => faces.length)") == 1


def test_the_demo_player_fights_a_bout_to_its_end(tmp_path, visit):
    with Site(tmp_path) as site:
        site.start("--demo")
        fight_a_bot_as_player(site, visit)
        assert "Traceback" not in site.output


@pytest.mark.slow
def test_p7_a_choice_survives_a_kill_and_the_demo_keeps_its_password(tmp_path):
    with Site(tmp_path) as site:
        site.start("--demo")
        password = site.password
        tokens = {name: site.run("token", name).stdout.strip() for name in ("player", "rival")}

        def call(name, path, body=None):
            headers = {"Authorization": f"Token {tokens[name]}", "Content-Type": "application/json"}
            data = None if body is None else json.dumps(body).encode()
            with urllib.request.urlopen(
                urllib.request.Request(f"{site.url}/api/v1/{path}", data, headers)
            ) as r:
                return json.load(r)

        path = f"bouts/{call('player', 'bouts/', {'opponents': ['rival'], 'seconds': 10})['id']}/"
        prompt = call("rival", path + "join/", {})["prompt"]["id"]
        call("player", path + "actions/", {"prompt": prompt, "action": {"defence": "basic-guard-low"}})
        site.stop(kill=True)
        site.start("--demo")

        # Nobody calls now: the sweep alone must time the other seat out.
        [reveal] = wait_until(
            lambda: [row for row in call("player", path + "events/")["results"] if row["kind"] == "reveal"]
        )
        assert reveal["data"]["choices"][0]["defence"]["card"] == "basic-guard-low"
        assert [seat["missed"] for seat in call("player", path)["seats"]] == [0, 1]
        assert site.password == password
        assert "Traceback" not in site.output


def test_an_empty_site_prints_a_link_for_its_first_administrator_and_keeps_its_port(tmp_path):
    with Site(tmp_path) as site:
        site.start()
        with urllib.request.urlopen(re.search(r"http\S+/setup/\S+", site.output)[0]) as page:
            assert b"First administrator" in page.read()

        second = site.run("serve", "--port", site.port)

        assert second.returncode == 1
        assert "already in use" in second.stderr


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_the_demo_runs_the_same_bout(source, tmp_path, visit):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "env")
    run(
        "env/bin/pip",
        "install",
        "--quiet",
        "--constraint",
        ROOT / "requirements.txt",
        package,
    )

    with Site(tmp_path, [tmp_path / "env/bin/ringside"]) as site:
        site.start("--demo")
        fight_a_bot_as_player(site, visit)
