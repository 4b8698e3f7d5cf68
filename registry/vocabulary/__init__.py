"""Loads the words of fight records from this folder's TOML files, one for each language."""

import tomllib
from importlib.resources import files
from typing import Any

ENGLISH = "en"

LANGUAGES: dict[str, dict[str, Any]] = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
    for file in sorted(
        (file for file in files(__name__).iterdir() if file.name.endswith(".toml")),
        key=lambda file: (file.name != f"{ENGLISH}.toml", file.name),
    )
}
"""Each file's contents by its language's code, English first."""


def word_list(name: str) -> list[str]:
    """Return one list of words, such as `blank`, with those of every language."""
    return [word for language in LANGUAGES.values() for word in language.get(name, ())]


def words_by_meaning(section: str) -> dict[str, list[str]]:
    """Return the lists of a section, such as `methods`, each with the words of every language."""
    found: dict[str, list[str]] = {}
    for language in LANGUAGES.values():
        for meaning, its_words in language.get(section, {}).items():
            found.setdefault(meaning, []).extend(its_words)
    return found
