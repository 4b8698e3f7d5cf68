"""The manual's list of licences, against what the installed packages declare."""

import re
import tomllib
from importlib.metadata import distribution

import pytest
from django.conf import settings
from fontTools.ttLib import TTFont
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.site import ROOT

PAGE = (ROOT / "docs/running/licences.md").read_text()
# Older packages name their licence in words of their own.
USUAL_NAMES = {
    "Apache 2": "Apache-2.0",
    "BSD 3-Clause OR Apache-2.0": "BSD-3-Clause OR Apache-2.0",
    "BSD License": "BSD",
    "Dual License": "BSD OR Apache-2.0",
    "ISC License (ISCL)": "ISC",
    "MIT License": "MIT",
    "New BSD": "BSD-3-Clause",
}


def table(heading):
    """Return the rows of the table under a heading, as lists of cells."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]


def names_in(cell):
    return re.findall(r"`(.+?)`", cell)


def licence_of(package):
    facts = package.metadata
    classified = [each for each in facts.get_all("Classifier", []) if each.startswith("License ::")]
    named = facts.get("License-Expression") or facts.get("License") or classified[0].rpartition(":: ")[2]
    return USUAL_NAMES.get(named, named)


@pytest.fixture(scope="module")
def installed():
    """Everything that installing Ringside brings, by name."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted, seen = [Requirement(text) for text in project["dependencies"]], set()
    while wanted:
        if (requirement := wanted.pop()) not in seen:
            seen.add(requirement)
            extras = [{"extra": extra} for extra in ("", *requirement.extras)]
            needs = map(Requirement, distribution(requirement.name).requires or [])
            wanted += [each for each in needs if not each.marker or any(map(each.marker.evaluate, extras))]
    return {canonicalize_name(each.name): distribution(each.name) for each in seen}


def test_every_dependency_is_listed_under_the_licence_that_it_declares_and_nothing_else_is(installed):
    listed = {name: licence for licence, cell in table("Python packages") for name in names_in(cell)}
    on_some_machines = set(re.findall(r"(?m)^([\w-]+)==\S+ ;", (ROOT / "requirements.txt").read_text()))
    elsewhere = on_some_machines - installed.keys()

    assert {name: licence for name, licence in listed.items() if name not in elsewhere} == {
        name: licence_of(package) for name, package in installed.items()
    }


def test_every_package_that_brings_others_libraries_or_scripts_has_a_row(installed):
    bundling = {
        name
        for name, package in installed.items()
        if any(file.parts[0].endswith(".libs") or file.name.endswith(".min.js") for file in package.files)
    }

    assert (
        bundling - {name for row in table("What the packages bring with them") for name in names_in(row[0])}
        == set()
    )


def test_the_wheels_of_pillow_heif_are_under_the_gpl_as_the_page_says(installed):
    [notice] = (file for file in installed["pillow-heif"].files if file.name == "LICENSES_bundled.txt")

    assert "binary wheels: GPLv2" in notice.read_text()
    assert "GPL, version 2" in PAGE


def test_every_font_that_the_site_serves_is_listed_and_says_that_it_is_under_the_open_font_license():
    families = set()
    for _prefix, folder in (each for each in settings.STATICFILES_DIRS if isinstance(each, tuple)):
        with TTFont(min(folder.glob("*.ttf")), lazy=True) as font:
            families.add(font["name"].getBestFamilyName())
            assert "SIL Open Font License, Version 1.1" in font["name"].getDebugName(13)

    assert families == {row[0] for row in table("Fonts")}
