"""Walks the site in a pseudo-language, for unmarked text, and for translated text that is stored.

The requests are those of `rules/`, so a new route joins by itself.
"""

import re

import pytest
from django.apps import apps
from django.db import connection, models
from django.template import Context, Template

from campaign.ladder import LADDERS
from games.hosted import GAMES
from tests.access.rule import OWNER, STRANGER
from tests.access.rules import RULES
from tests.support.pseudo_language import PSEUDO, pseudo_language, unmarked

# These are written the same in every language.
NAMES = {
    *(game.name for game in GAMES.values()),
    *(rung.house_fighter.name for rungs in LADDERS.values() for rung in rungs),
    "Ringside",
    "API",
    "PDF",
    "CSV",
    "UTC",
    "XXXX",
    "receiver.invalid",
}
# These pages quote the files that the test site has uploaded.
QUOTED = {
    "/imports/{upload}/": "Date Opponent Result Ivo Marsh Win",
    "/organisations/{gym}/sheets/{sheet}/": "Name Nickname Sheet Only Ink",
    "/shows/drafts/{draft_sheet}/": "Red Blue Winner Method Round Drafted",
}
# These name a new thing in its owner's language, and the owner can type another name.
SUGGEST_A_NAME = {"/decks/new/", "/decks/import/", "/decks/{deck}/copy/", "/leagues/{league}/final/"}
_ADDRESS = re.compile(r"https?://\S*")
_WORD = re.compile("[A-Za-z]{2,}")
_BRACKET = re.compile(r"⟦|\\+u27e6")
# The admin and the API are always in English, and the rest have no text that this could read.
_NOT_WALKED = re.compile(r"^/admin/|^/api/|\.(pdf|png|jpg|webp|zip)\b")


def requests():
    """Yield each rule with its owner and with a stranger, or else with the first who is allowed."""
    for rule in RULES:
        if not _NOT_WALKED.search(rule.path):
            people = [who for who in (OWNER, STRANGER) if who in rule.allowed] or [*rule.allowed][:1]
            yield from ((rule, who) for who in (people if rule.method == "GET" else people[:1]))


def typed_text():
    """Return a pattern for whatever people have typed into the site, which is shown as it is."""
    typed = set(NAMES)
    for model in apps.get_models():
        if model._meta.app_label in ("auth", "contenttypes", "sessions"):
            continue
        for field in model._meta.fields:
            if isinstance(field, models.CharField | models.TextField) and not field.choices:
                for text in model._base_manager.values_list(field.name, flat=True):
                    typed.update(" ".join(line.split()) for line in str(text or "").splitlines())
    longest_first = sorted(filter(None, typed), key=len, reverse=True)
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])")


def left_in_english(html, typed, quoted=""):
    """Return the unmarked text that has words besides those that were typed, or that the page quotes."""
    known = set(_WORD.findall(quoted))
    return [
        run for run in unmarked(html) if set(_WORD.findall(typed.sub(" ", _ADDRESS.sub(" ", run)))) - known
    ]


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.timeout(600)
def test_pages_show_only_marked_text_and_nothing_translated_is_stored(walker):
    typed, faults, pages = typed_text(), {}, 0
    # This fills the caches, so one that does not know the language will show its English below.
    for rule, who in requests():
        if rule.method == "GET":
            walker.send_once(rule, who)

    def note_what_is_stored(execute, sql, values, *rest):
        is_a_write = sql.startswith(("INSERT", "UPDATE")) and rule.path not in SUGGEST_A_NAME
        if is_a_write and _BRACKET.search(repr(values)):
            faults[f"{rule.path} stores a translation"] = sql[:50]
        return execute(sql, values, *rest)

    walker.client.defaults["HTTP_ACCEPT_LANGUAGE"] = PSEUDO
    with pseudo_language(), connection.execute_wrapper(note_what_is_stored):
        for rule, who in requests():
            outcome = walker.send(rule, who)
            if outcome.status >= 500:
                faults[f"{rule.method} {rule.path}"] = "failed"
            elif outcome.text.lstrip().startswith("<"):
                pages += 1
                sent = " ".join(map(str, rule.body.values()))
                for run in left_in_english(outcome.text, typed, f"{QUOTED.get(rule.path, '')} {sent}"):
                    faults.setdefault(run, rule.path)

    assert pages > 150
    assert not faults, "\n".join(f"{where}: {what}" for what, where in faults.items())


def test_unmarked_text_is_told_from_messages_and_from_what_people_typed(player):
    page = Template("""{% load i18n %}
        <h1>{% translate "Marked" %} {{ name }}</h1>
        <p>{% blocktranslate %}All <b>marked</b>{% endblocktranslate %} but this</p>
        <input placeholder="A hint" aria-label="{% translate 'A label' %}">
        <p>{{ name }} wins</p><code>serve</code><p translate="no">Somchai</p>""")

    with pseudo_language():
        html = page.render(Context({"name": player.username}))

    assert left_in_english(html, typed_text()) == ["but this", "player wins", "A hint"]
