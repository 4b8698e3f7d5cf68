"""Refreshes and compiles the catalogues in ringside/locale. `scripts/translate` runs it.

Django's makemessages would leave files among the templates while it works, and cannot read the games' data.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django
import polib
from django.utils.translation import templatize, to_locale
from django_countries import countries

from games import data_text
from ringside import settings

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
# Only the admin, the API and commands show these files' text, and they are always in English.
_ENGLISH_ONLY = re.compile(r"/(admin|management|migrations|audit_log)[/.]")
_NOT_SHIPPED = ("benchmarks", "tests")
_FROM_THE_SOURCE = ("msgctxt", "msgid", "msgid_plural", "comment", "occurrences")
_KEYWORDS = (
    *("gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3", "npgettext_lazy:1c,2,3"),
)
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#\d.]*[a-z]|\{\w*(?::[^}]*)?\}|</?\w[^>]*>")


def path_of(language: str, locales: Path = settings.LOCALE_PATHS[0]) -> Path:
    return locales / to_locale(language) / "LC_MESSAGES" / "django.po"


def source_messages() -> polib.POFile:
    """Return every message in the code, the templates, the games' data and the list of countries."""
    packages = [each.parent for each in ROOT.glob("*/__init__.py") if each.parent.name not in _NOT_SHIPPED]
    files = [file for package in packages for file in package.rglob("*.py")]
    files += [file for file in (ROOT / "templates").rglob("*") if file.is_file()]
    names = sorted(str(file.relative_to(ROOT)) for file in files)
    messages = _extract([name for name in names if not _ENGLISH_ONLY.search(name)])
    # Enums' labels are found only once their modules are loaded, and the addresses lead to them all.
    import_module(settings.ROOT_URLCONF)
    # django-countries has a Thai catalogue, but every name in it is English.
    from_data = {(None, name): "django_countries" for _code, name in countries}
    from_data |= dict.fromkeys(data_text.messages(), "games/data_text.py")
    known = {(each.msgctxt, each.msgid) for each in messages}
    messages.extend(
        polib.POEntry(msgctxt=context, msgid=text, occurrences=[(origin, "")])
        for (context, text), origin in from_data.items()
        if (context, text) not in known
    )
    return messages


def _extract(names: list[str]) -> polib.POFile:
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            source, copy = (ROOT / name).read_text(encoding="utf-8"), Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(source if name.endswith(".py") else templatize(source, origin=name), "utf-8")
        options = [
            "--language=Python",
            "--from-code=UTF-8",
            "--add-location=file",
            "--add-comments=Translators",
        ]
        command = ["xgettext", *options, *(f"--keyword={each}" for each in _KEYWORDS), "--output=-", *names]
        found = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return polib.pofile(found.stdout)


def translations_of(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def fault_in(entry: polib.POEntry) -> str:
    """Say why a translation would fail or mislead when it is filled in, or return nothing."""
    english = entry.msgid_plural or entry.msgid
    wanted = set(_PLACEHOLDER.findall(english)) - {"%%"}
    is_filled_in = "%(" in english or "%%" in english or "%d" in wanted or "%s" in wanted
    for text in filter(None, translations_of(entry)):
        if differing := wanted ^ set(_PLACEHOLDER.findall(text)) - {"%%"}:
            return f"Only one of the two has {' and '.join(sorted(differing))}"
        if is_filled_in and "%" in _PLACEHOLDER.sub("", text):
            return "A per cent sign must be written %%"
    return ""


def refreshed(language: str, messages: polib.POFile) -> polib.POFile:
    """Return the language's catalogue with exactly these messages, and the translations that it has.

    Those of messages that have gone stay at its end while any message lacks one, for a rewording to copy.
    """
    path = path_of(language)
    old = polib.pofile(str(path)) if path.exists() else _new_catalogue(language)
    left = {(each.msgctxt, each.msgid): each for each in old}
    forms = int(re.findall(r"nplurals=(\d+)", old.metadata["Plural-Forms"])[0])
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for message in messages:
        had = left.pop((message.msgctxt, message.msgid), None) or polib.POEntry()
        plurals = had.msgstr_plural or dict.fromkeys(range(forms), "")
        entry = polib.POEntry(
            **{name: getattr(message, name) for name in _FROM_THE_SOURCE},
            **({"msgstr_plural": plurals} if message.msgid_plural else {"msgstr": had.msgstr}),
            tcomment=had.tcomment,
            flags=[*message.flags, *["fuzzy"] * had.fuzzy],
        )
        new.append(entry)
    if not all(each.translated() for each in new):
        for entry in left.values():
            entry.obsolete = True
            new.append(entry)
    return new


def _new_catalogue(language: str) -> polib.POFile:
    djangos = polib.pofile(str(path_of(language, Path(django.__file__).parent / "conf" / "locale")))
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Project-Id-Version": "Ringside",
        "Language": to_locale(language),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": djangos.metadata["Plural-Forms"],
    }
    return catalogue


def main() -> None:
    if not shutil.which("xgettext"):
        sys.exit("This needs xgettext, which is in the package gettext of Debian and of Homebrew.")
    django.setup()
    messages, is_whole = source_messages(), True
    for language in LANGUAGES:
        catalogue, path = refreshed(language, messages), path_of(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(path))
        current = [each for each in catalogue if not each.obsolete]
        faults = [(each, fault) for each in current if (fault := fault_in(each))]
        lacking = [(each, "Not translated") for each in current if not each.translated()]
        for entry, fault in lacking + faults:
            print(f"{fault}: {entry.msgid!r}")
        if not faults:
            catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        state = "not compiled" if faults else "compiled"
        print(
            f"{path.relative_to(ROOT)}: {len(current) - len(lacking)} of {len(current)} translated, {state}"
        )
        is_whole &= not (lacking or faults)
    sys.exit(0 if is_whole else 1)


if __name__ == "__main__":
    main()
