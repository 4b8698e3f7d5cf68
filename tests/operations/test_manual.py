"""The manual's links and pictures, and the commands, files and Python names that it shows."""

import pkgutil
import re
import shlex

import pytest
from django.core.management import get_commands, load_command_class
from PIL import Image

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
GUIDES = [page for page in PAGES if page.parent.name == "guides"]
PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")}
SOURCE_FOLDERS = PACKAGES | {".ci", "deploy", "docs", "scripts", "static", "templates"}
# These begin like the source's names, but are routes of the API or files in an account's export.
NOT_SOURCE = re.compile(
    r"(bouts|decks|webhooks)/(\d|ID\b)|(decks/check|campaign/fight)/$|(decks|webhooks)\.json$"
)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def missing_names(text):
    """Return the paths and dotted names that the text gives as code, and that the source does not have."""
    quoted = re.findall(r"`([^`]+)`", FENCED.sub("", text)) + [block for _, block in FENCED.findall(text)]
    words = {word for code in quoted for word in re.findall(r"(?<![\w./@-])[\w.][\w./-]*", code)}
    return sorted(word for word in words if is_missing(word))


def is_missing(word):
    if NOT_SOURCE.match(word):
        return False
    if "/" in word:
        # NAME stands for a game that the reader is adding.
        return word.split("/")[0] in SOURCE_FOLDERS and not (ROOT / word.partition("NAME")[0]).exists()
    if word.endswith((".py", ".toml")):
        return not (ROOT / word).exists() and not any(any((ROOT / each).rglob(word)) for each in PACKAGES)
    if re.fullmatch(r"\w+\.target", word):
        return not (ROOT / "deploy/systemd" / word).exists()
    if "." in word and word.split(".")[0] in PACKAGES:
        try:
            pkgutil.resolve_name(word)
        except (ImportError, AttributeError, ValueError):
            return True
    return False


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_file_and_dotted_name_exists(page):
    assert missing_names(page.read_text()) == []


def test_a_file_or_a_dotted_name_that_does_not_exist_is_noticed():
    real = "`games/dice.py`, `dice.py`, `games.dice.Dice`, `games/NAME/` and the route `bouts/7/concede/`"
    gone = "`games/die.py`, `die.py`, `games.dice.Die` and\n```sh\npython -m games.die\n```"

    assert missing_names(f"{real}, {gone}") == ["die.py", "games.dice.Die", "games.die", "games/die.py"]


def test_every_page_is_in_the_folder_of_one_kind_of_reader():
    assert {page.parent.name for page in PAGES[1:]} == {"guides", "reference", "running", "developing"}


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_every_guide_has_numbered_steps_and_a_described_picture(page):
    assert re.search(r"^1\. .*?^2\. ", prose(page), re.MULTILINE | re.DOTALL)
    assert re.search(r"!\[[^]]+\]\(\.\./images/", prose(page))


def test_every_picture_is_shown_and_is_a_small_webp_file():
    shown = {(page.parent / path).resolve() for page in PAGES for path, _ in links(page)}

    for picture in (ROOT / "docs" / "images").iterdir():
        assert picture.resolve() in shown
        assert picture.stat().st_size < 150_000, picture.name
        with Image.open(picture) as image:
            assert image.format == "WEBP", picture.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    assert {ROOT / path for path, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_every_command_shown_is_one_that_ringside_accepts():
    blocks = [block for page in PAGES for _, block in FENCED.findall(page.read_text())]
    calls = [
        call
        for block in blocks
        for call in re.findall(r"(?m)(?:^|bin/|\(|\S=\S+ )ringside (\w[^#<>)|\n]*)", block)
    ]

    assert len(calls) > 15
    for call in calls:
        name, *arguments = shlex.split(call)
        load_command_class(get_commands()[name], name).create_parser("ringside", name).parse_args(arguments)
