"""Every form that shows stored values must notice that they have changed. The route walk names the pages."""

import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from common.web.edit_forms import OPENED_WITH
from tests.access.rules import RULES
from tests.support.forms import post_forms, values_of

PAGES = [
    rule
    for rule in RULES
    if rule.method == "GET" and rule.allowed and not re.search(r"^/api/|/print|/export|\.\w+$", rule.path)
]
# Forms that come filled in, but with defaults or suggestions: they overwrite nothing that is stored.
NOT_EDITS = re.compile(
    r"/(add|new)/"
    r"|^/decks/\d+/lab/"
    r"|/desk/bots/$"
    r"|^/leagues/\d+/final/$"
    # A decision on a submission is refused once somebody else has made one.
    r"|^/admin/registry/queue/"
    # A counter makes a new offer, and is refused once the one that it answers has closed.
    r"|^/trades/\d+/counter/$"
    # Its answers are a draft, and it imports only what it has shown.
    r"|^/imports/|^/shows/drafts/|^/organisations/\d+/sheets/"
)


def shown_values(form):
    """Return the names of the fields that a person sees already filled in."""
    hidden = {control.attributes["name"] for control in form.css("input[type=hidden][name]")}
    return [
        name for name, values in values_of(form).items() if name not in hidden and _is_set(form, name, values)
    ]


def _is_set(form, name, values):
    is_menu = form.css_first(f"select[name='{name}']")
    return any(values) and (not is_menu or is_menu.css_first("option[selected]"))


def edit_forms(walker):
    """Yield each form that shows stored values, as a request that sends it back unchanged."""
    for page in PAGES:
        who = list(page.allowed)[-1]
        for form in post_forms(walker.send_once(page, who).text):
            address = urlsplit(form.attributes.get("action") or walker.fill(page.path)).path
            # A decision on a roster carries the versions that the reviewer saw.
            is_decision = form.css_first("button[name=decide]")
            if shown_values(form) and not NOT_EDITS.search(address) and not is_decision:
                yield (
                    replace(page, method="POST", path=address, body=values_of(form)),
                    who,
                    shown_values(form),
                )


@pytest.mark.sqlite
@pytest.mark.slow
def test_every_edit_form_refuses_to_overwrite_what_was_changed_while_it_was_open(walker):
    forms = list(edit_forms(walker))
    assert len(forms) >= 10
    assert [rule.path for rule, _, _ in forms if OPENED_WITH not in rule.body] == []

    for rule, who, (field, *_) in forms:
        assert "Save again" not in walker.send(rule, who).text, rule.path
        opened = json.loads(rule.body[OPENED_WITH][0]) | {field: "what it held before"}
        clash = rule.body | {OPENED_WITH: json.dumps(opened), field: "7"}
        outcome = walker.send(replace(rule, body=clash), who)
        assert ("Save again" in outcome.text, outcome.changed) == (True, set()), rule.path
