"""The manual's links, and the commands that it shows."""

import re
import shlex

import pytest
from django.core.management import get_commands, load_command_class

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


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
