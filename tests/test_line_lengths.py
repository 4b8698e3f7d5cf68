"""Templates, style sheets and scripts keep to the line length that djLint is given."""

import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LIMIT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["djlint"]["max_line_length"]


# djLint never joins lines past the limit, but it leaves alone a line of text that is already longer.
@pytest.mark.parametrize("pattern", ["templates/**/*.html", "static/**/*.css", "static/**/*.js"])
def test_no_line_is_too_long(pattern):
    files = sorted(ROOT.glob(pattern))
    too_long = [
        f"{file.relative_to(ROOT)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), start=1)
        if len(line) > LIMIT
    ]

    assert files
    assert too_long == []
