"""The audit log as reviewers read it. Everyone here is fictional."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from accounts.services.administration import Role, set_role
from common import audit
from common.models import AuditEntry
from operations.personal_data.deleting import delete_account
from registry.services.merging import merge
from registry.services.profiles import create_profile
from registry.services.rejecting import reject, revoke
from registry.services.submitting import appeal, submit
from registry.services.verifying import verify
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.registry import bout, carded_crew, carded_fighter, consenting_person, verified_bouts

LOG = "/admin/common/auditentry/"


@pytest.fixture
def odile(reviewer, player):
    return consenting_person(reviewer, "Odile Varga", player)


@pytest.fixture
def lines(api, reviewer):
    program = api(reviewer)
    return lambda **filters: program.get("/api/v1/audit-log/", filters).json()["results"]


def test_a_line_says_whom_and_what_it_was_about_with_the_reason_and_a_link(reviewer, odile, client):
    tomas = create_profile(reviewer, "Tomas Brandt")
    [entry] = verified_bouts(reviewer, odile, wins=1, opponent=tomas)
    revoke(reviewer, [entry], "Varga was abroad.")
    client.force_login(reviewer)
    page = LexborHTMLParser(client.get(LOG).text)
    row = page.css_first("#result_list tbody tr")
    for words in ("Bout revoked", "Odile Varga v Tomas Brandt, 15 January 2005", "Varga was abroad."):
        assert words in row.text()
    link = f"/admin/registry/queue/{odile.pk}/change/?show=closed#entry-{entry.pk}"
    assert link in [anchor.attributes["href"] for anchor in row.css("a")]
    filters = page.css_first("#changelist-filter").text()
    assert "Bout revoked" in filters
    assert "registry." not in filters
    assert "Varga" not in str(list(AuditEntry.objects.values_list()))


def test_each_decision_keeps_its_own_reason(reviewer, player, odile, lines):
    entry = submit(player, odile, bout())
    reject(reviewer, [entry], "No proof.")
    appeal(player, entry, "Here is the film.")
    verify(reviewer, [entry])
    revoke(reviewer, [entry], "The film is of another night.")
    assert [(line["what"], line["reason"]) for line in lines(subject_type="registry.recordentry")] == [
        ("Bout revoked", "The film is of another night."),
        ("Bout verified", ""),
        ("Bout appealed", ""),
        ("Bout rejected", "No proof."),
        ("Bout submitted", ""),
    ]


def test_a_fighters_lines_are_listed_from_both_corners_and_through_a_merge_and_a_deletion(
    reviewer, player, odile, lines, client
):
    tomas, double = create_profile(reviewer, "Tomas Brandt"), create_profile(reviewer, "O. Varga")
    verified_bouts(reviewer, tomas, wins=1, opponent=double)
    verified_bouts(reviewer, tomas, wins=1)
    merge(reviewer, odile, double)
    delete_account(player)
    found = lines(profile=odile.pk)
    assert sorted(line["action"] for line in found) == [
        *("claim.submitted", "claim.verified", "consent.withdrawn", "entry.submitted", "entry.verified"),
        *("profile.created", "profile.created", "profile.merged"),
    ]
    assert all(odile.pk in [person["profile"] for person in line["people"]] for line in found)
    client.force_login(reviewer)
    address = f"{LOG}?profile={odile.pk}"
    assert address in client.get(f"/admin/registry/queue/{odile.pk}/change/").text
    for page in (client.get(address), client.get(LOG, {"q": "odile várga"})):
        assert [row.pk for row in page.context["cl"].result_list] == [line["id"] for line in found]


def test_lines_of_accounts_decks_and_events_name_their_subjects(administrator, player, rival, lines, client):
    set_role(administrator, rival, Role.REVIEWER)
    make_deck(player, name="Long Reach", published=True)
    audit.record(player, "deck.unpublished", make_deck(player, name="Secret Plan"))
    Desk(administrator, accounts=[player], start=False, name="Quay Open")
    by_action = {line["action"]: line for line in lines()}
    assert by_action["role.set"]["details"] == "From member to reviewer"
    assert by_action["event.joined"]["details"] == "player signed up"
    assert "Secret Plan" not in str(by_action)
    for action, subject, person in [
        ("role.set", "rival", "rival"),
        ("deck.published", "Long Reach", "player"),
        ("event.joined", "Quay Open", "player"),
    ]:
        line = by_action[action]
        assert (line["subject"], [each["name"] for each in line["people"]]) == (subject, [person])
        assert client.get(line["page"]).status_code == 200


def test_an_imports_line_is_among_its_fighters_and_leads_to_its_bouts(
    reviewer, odile, lines, client, tmp_path
):
    (tmp_path / "career.csv").write_text("Date,Opponent,Result\n2019-03-09,Ivo Marsh,Win\n")
    verified_bouts(reviewer, odile, wins=1)
    options = ["--fighter", str(odile.pk), "--discipline", "boxing"]
    call_command("import_records", str(tmp_path / "career.csv"), *options, stdout=StringIO())
    [line] = lines(profile=odile.pk, action="import.published")
    client.force_login(reviewer)
    listed = client.get(line["page"]).context["cl"].result_list
    assert (line["subject"], [entry.opponent_name for entry in listed]) == ("career.csv", ["Ivo Marsh"])


def test_more_lines_cost_no_more_queries(reviewer, make_user, client, api):
    program = api(reviewer)
    client.force_login(reviewer)

    def add(number):
        user = make_user(f"user{number}")
        fighter = carded_fighter(reviewer, f"Fighter {number}", wins=1, title="regional", owner=user)
        carded_crew(reviewer, f"Second {number}", cornered=[fighter])
        make_deck(user, published=True)
        Desk(user, guests=1, accounts=[user], start=False).do("appoint", username="reviewer")

    def count():
        with CaptureQueriesContext(connection) as made:
            assert "Fighter 0" in client.get(LOG).text
            assert program.get("/api/v1/audit-log/", {"page_size": 100}).status_code == 200
        return len(made)

    add(0)
    count()
    few = count()
    add(1)
    add(2)
    assert count() == few


@pytest.mark.parametrize("query", ["profile=x", f"profile={'9' * 30}", "profile=999", "q=%00", "action=no"])
def test_a_filter_that_names_nothing_finds_nothing(reviewer, odile, client, query):
    client.force_login(reviewer)
    reply = client.get(f"{LOG}?{query}")
    assert reply.status_code == 400 or reply.context["cl"].result_count == 0
