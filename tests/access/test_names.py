"""No route stores a name that is invisible or reorders text, and no new column of names can be overlooked."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.apps import apps
from django.db import models
from django.db.models.functions import Concat

from common.names import NameField, name_problem
from registry.models import Organisation
from tests.access.rules import RULES
from tests.access.walk import Verdict, Walker
from tests.support.site import ROOT

MODELS = [
    model
    for config in apps.get_app_configs()
    if Path(config.path).parent == ROOT
    for model in config.get_models()
    if not model._meta.proxy
]
NAMES = [field for model in MODELS for field in model._meta.fields if isinstance(field, NameField)]
# Short text that nobody types as a name, or that has a rule of its own. A new column goes here or is a name.
NOT_NAMES = {
    "accounts.News": "kind subject_id",
    "accounts.Notification": "stored_path",
    "accounts.User": "username password email first_name last_name",
    "binders.Pack": "cause",
    "bouts.Action": "prompt",
    "bouts.Bout": "game belt invite event_path seed ending digest",
    "bouts.BoutEvent": "kind",
    "bouts.QueuePlace": "game",
    "bouts.RatedPair": "game",
    "bouts.Rating": "game",
    "bouts.Reign": "game division",
    "bouts.Scorecard": "judge",
    "bouts.Seat": "bot",
    "bouts.Usage": "subject",
    "campaign.Campaign": "fighter_id",
    "campaign.Day": "seed bot",
    "common.AuditEntry": "action subject_type subject_id",
    "decks.Deck": "fighter_id catalogue",
    "decks.DeckCard": "card_id",
    "decks.LabRun": "seed",
    "operations.Installation": "setup_token demo_password",
    "registry.Batch": "source_name",
    "registry.Card": "id name search_name kind search_disciplines",
    "registry.Evidence": "url content_type",
    "registry.ExternalRef": "ref",
    "registry.GuardianConsent": "email key",
    "registry.ImportJob": "source_name",
    "registry.Organisation": "website",
    "registry.Profile": "form",
    "registry.RecordEntry": "time",
    "registry.RosterSheet": "source_name",
    "registry.SheetPhoto": "source_name",
    "registry.ShowBout": "time",
    "tournaments.Entry": "bot key",
    "tournaments.LeagueMember": "key",
    "tournaments.StoredMatch": "key title",
    "tournaments.Tournament": "game salt",
    "webhooks.Delivery": "event",
    "webhooks.Webhook": "url secret",
}
# Keys of a request that are stored in a column of another name.
OTHER_KEYS = {"registry_profile": {"ring_names"}, "tournaments_entry": {"name", "text"}}


def test_every_column_of_short_text_is_a_name_or_is_known_not_to_be():
    others = {
        (model._meta.label, field.name)
        for model in MODELS
        for field in model._meta.fields
        if isinstance(field, models.CharField) and field.editable and not field.choices and field not in NAMES
    }
    known = {(label, name) for label, names in NOT_NAMES.items() for name in names.split()}
    assert sorted(others - known) == []


class NameWalker(Walker):
    """Notes the bad names that a request has stored, before it is undone."""

    def _request(self, rule, who, **options):
        reply = super()._request(rule, who, **options)
        self.stored = [
            str(field)
            for field in self.watched
            if any(map(name_problem, field.model._base_manager.values_list(field.name, flat=True)))
        ]
        return reply

    def ignores(self, rule, who, values, tables):
        """Say whether a request does its usual work with all these added, so none need be tried alone."""
        outcome = self.send(replace(rule, body=rule.body | values), who)
        return outcome.verdict is Verdict.WORKED and outcome.changed == tables and not self.stored


@pytest.mark.parametrize(
    "bad",
    ["Odile \u202eeznarB", "\u3164"],
    ids=["reversed", "invisible"],
)
@pytest.mark.slow
@pytest.mark.timeout(600)
def test_no_page_or_route_stores_a_bad_name(walker, bad):
    plain, walker, faults, tried = walker, NameWalker(walker.site), [], set()
    for rule in RULES:
        if not (rule.allowed and rule.body and isinstance(rule.body, dict)) or "file" in rule.body:
            continue
        who = next(iter(rule.allowed))
        tables = plain.send_once(rule, who).changed
        walker.watched = [
            field for field in NAMES if field.model._meta.db_table in tables | {"registry_ringname"}
        ]
        keys = {field.name for field in walker.watched if field.model._meta.db_table in tables}
        values = {
            key: [bad] if key == "ring_names" and rule.path.startswith("/api/") else bad
            for key in sorted(keys.union(*(OTHER_KEYS.get(table, ()) for table in tables)))
        }
        if len(values) > 1 and walker.ignores(rule, who, values, tables):
            continue
        for key, value in values.items():
            outcome = walker.send(replace(rule, body=rule.body | {key: value}), who)
            if walker.stored or outcome.status >= 500:
                faults.append(f"{rule.method} {rule.path} {key}: {outcome.status} {walker.stored}")
            if "A name " in outcome.text:
                tried.add(key)
    assert faults == []
    assert tried >= {"name", "gym", "nickname", "ring_names", "opponent_name", "event", "attested_by"}


@pytest.mark.parametrize(
    "reading",
    [False, pytest.param(True, marks=pytest.mark.postgresql)],
    ids=["edits", "pages"],
)
@pytest.mark.slow
@pytest.mark.timeout(600)
def test_bad_names_that_are_stored_already_block_nothing(walker, reading):
    # An organisation's name has always been checked, and is copied to its people's profiles.
    for field in (each for each in NAMES if each.model is not Organisation):
        named = field.model._base_manager.exclude(**{field.name: ""})
        named.update(**{field.name: Concat(field.name, models.Value("\u202e"))})

    blocked = [
        f"{rule.method} {rule.path}"
        for rule in RULES
        # Revoking an event finds it by its name.
        if rule.allowed and (rule.method == "GET") == reading and "revoke-event" not in rule.path
        # A decision on a roster holds a digest of the names that the reviewer saw, which have just changed.
        if "{gym_version}" not in str(rule.body)
        if walker.send(rule, next(iter(rule.allowed))).verdict is not Verdict.WORKED
    ]

    assert blocked == []
