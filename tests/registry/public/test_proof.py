"""The public pages of a fighter and of a card. Everyone here is fictional."""

import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from games.trading.cards.catalogue import catalogue
from registry.models import AttestedBlock, Card, Evidence, Title
from registry.services.merging import merge
from registry.services.profiles import create_profile, withdraw_consent
from registry.services.rejecting import revoke
from registry.services.submitting import submit
from registry.services.verifying import verify
from tests.support.browser import PHONE
from tests.support.registry import bout, carded_crew, carded_fighter, verified_bouts


def page(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def texts(html, selector):
    return [" ".join(node.text().split()) for node in html.css(selector)]


def addresses(profile):
    fighter, card = f"fighters/{profile.pk}/", f"cards/{profile.fighter_card_id}/"
    routes = (fighter, f"{fighter}record/", card, f"{card}proof/", f"{card}revisions/")
    return [f"/{fighter}", f"/{card}", *(f"/api/v1/{route}" for route in routes)]


def test_the_proof_gives_the_rule_and_accounts_for_every_stat_point(client, reviewer):
    mara = carded_fighter(reviewer)
    verified_bouts(reviewer, mara, wins=22, method="ko", round=2)
    stats = Card.objects.get(pk=mara.fighter_card_id).playable().stats
    html = page(client, f"/cards/{mara.fighter_card_id}/")
    assert "25 or more verified bouts with a winning record" in texts(html, ".verdict")[0]
    rows = [[int(cell) for cell in texts(row, "td")] for row in html.css(".stat-proof tbody tr")]
    assert [sum(row[:3]) for row in rows] == [row[3] for row in rows] == list(stats)
    assert rows[0][1] > 0
    assert len(html.css(".ledger li")) == 25
    proof = client.get(f"/api/v1/cards/{mara.fighter_card_id}/proof/").json()
    columns = ("from_template", "from_record", "from_tier", "value")
    assert [[stat[column] for column in columns] for stat in proof["stats"]] == rows
    assert proof["stats"][0]["evidence"] == "Won by knockout in 22 of 22."


def test_the_proof_names_the_title_or_the_fighter_cornered_that_gave_the_tier(client, reviewer):
    mara = carded_fighter(reviewer, title="national")
    stitch = carded_crew(reviewer, cornered=[mara])
    assert texts(page(client, f"/cards/{mara.fighter_card_id}/"), ".verdict b") == ["Harbour Belt, 2015"]
    assert texts(page(client, f"/cards/{stitch.corner_card_id}/"), ".verdict b") == ["Mara Quill"]
    assert page(client, f"/fighters/{stitch.pk}/").css_first(f"a[href='/fighters/{mara.pk}/']")


def test_attested_and_uncounted_bouts_are_labelled(client, reviewer):
    mara = carded_fighter(reviewer)

    block = AttestedBlock(
        wins=8, losses=2, first_year=1998, last_year=2001, discipline="boxing", attested_by="Quay Gym"
    )
    verify(reviewer, [submit(reviewer, mara, each) for each in (block, bout(9, kind="exhibition"))])
    html = page(client, f"/cards/{mara.fighter_card_id}/")
    (label,) = texts(html, ".attested")
    assert all(part in label for part in ("Attested, not documented", "8–2–0", "1998–2001", "Quay Gym"))
    assert texts(html, ".uncounted .chip") == ["Exhibition: not counted"]
    record = client.get(f"/api/v1/fighters/{mara.pk}/record/").json()
    assert [block["attested_by"] for block in record["attested"]] == ["Quay Gym"]
    assert [each["not_counted"] for each in record["bouts"]] == ["Exhibition", "", "", ""]
    assert record["bouts"][-1]["date"] == "2005-01-15"


def test_a_long_career_comes_fifty_bouts_to_a_page_and_whole_by_the_api(client, reviewer):
    mara = carded_fighter(reviewer, wins=53)
    whole = client.get(f"/api/v1/fighters/{mara.pk}/record/").json()["bouts"]
    for address in addresses(mara)[:2]:
        first = page(client, address)
        assert first.css_first("[rel=next]").attributes["href"] == "?page=2#record"
        pages = [texts(html, ".ledger b") for html in (first, page(client, f"{address}?page=2"))]
        assert list(map(len, pages)) == [50, 3]
        assert pages[0] + pages[1] == [each["opponent_name"] for each in whole]


def test_the_revisions_say_what_changed_and_why(client, reviewer):
    mara = carded_fighter(reviewer, wins=9)
    revoke(reviewer, verified_bouts(reviewer, mara, wins=1), "The poster was forged.")
    history = texts(page(client, f"/cards/{mara.fighter_card_id}/"), ".history li")
    assert history[0].startswith("A bout was revoked")
    assert "Tier from Contender to Prospect. Record from 10–0–0 to 9–0–0" in history[0]
    listed = client.get(f"/api/v1/cards/{mara.fighter_card_id}/revisions/").json()["results"]
    assert [(each["number"], each["tier"], each["cause"]) for each in listed] == [
        (3, "prospect", "bout_revoked"),
        (2, "contender", "bout_verified"),
        (1, "prospect", "issued"),
    ]


def test_nothing_private_or_unverified_is_shown_even_to_a_reviewer(client, reviewer, make_user):
    mara = carded_fighter(reviewer, birth_date=date(1987, 6, 5), owner=make_user("secret-account"))
    (entry,) = verified_bouts(reviewer, mara, wins=1, notes="secret notes")
    entry.evidence.add(Evidence.objects.create(owner=reviewer, url="https://secret.example/"))
    revoke(reviewer, verified_bouts(reviewer, mara, wins=1, event="secret revoked"), "secret reason")
    submit(reviewer, mara, bout(20, opponent_name="secret pending"))
    submit(reviewer, mara, Title(name="secret title", discipline="boxing", year=2015))
    client.force_login(reviewer)
    for address in addresses(mara):
        response = client.get(address)
        assert response.status_code == 200
        assert "secret" not in response.text
        assert not re.search(r"\b1987\b", response.text)


def test_a_profile_with_nothing_verified_is_not_public(client, reviewer):
    profile = create_profile(reviewer, "Una Verified")
    submit(reviewer, profile, bout())
    assert {client.get(address).status_code for address in addresses(profile)} == {404}


def test_an_unclaimed_profile_has_a_record_a_tier_and_a_way_to_claim_it_but_no_card(client, reviewer, player):
    profile = create_profile(reviewer, "Tomasz Żółć")
    verified_bouts(reviewer, profile, wins=9, losses=3)
    html = page(client, f"/fighters/{profile.pk}/")
    assert texts(html, ".kicker") == ["Contender · Boxing"]
    assert texts(html, ".tally dd") == ["9", "3", "0"]
    assert not html.css(".showcase, [property='og:image']")
    client.force_login(player)
    assert "Tomasz Żółć" in client.get(html.css_first(".no-card a").attributes["href"]).text
    fighter = client.get(f"/api/v1/fighters/{profile.pk}/").json()
    assert (fighter["tier"], fighter["cards"], fighter["claimed"]) == ("contender", [], False)
    assert (fighter["country"], fighter["crew_role"]) == ("", None)


def test_a_withdrawn_name_is_shown_nowhere_and_the_opponent_keeps_the_result(client, reviewer):
    mara, wyn = carded_fighter(reviewer), carded_fighter(reviewer, "Wyn Drawn")
    verify(reviewer, [submit(reviewer, wyn, bout(30, "win", opponent=mara))])
    assert texts(page(client, f"/fighters/{mara.pk}/"), ".ledger a") == ["Wyn Drawn"]
    withdraw_consent(reviewer, wyn)
    assert {client.get(address).status_code for address in addresses(wyn)} == {410}
    assert not [each for each in addresses(wyn) + addresses(mara) if "Wyn" in client.get(each).text]
    assert texts(page(client, f"/fighters/{mara.pk}/"), ".ledger li")[0].startswith("Loss Retired fighter")


def test_every_address_of_a_merged_profile_leads_to_the_survivor(client, reviewer):
    keep, duplicate = carded_fighter(reviewer), carded_fighter(reviewer, "M. Quill")
    merge(reviewer, keep, duplicate)
    assert [client.get(address).url for address in addresses(duplicate)] == addresses(keep)
    for file in ("card.png", "preview.jpg", "photo.jpg", "print.pdf?copies=9"):
        moved = client.get(f"/cards/{duplicate.fighter_card_id}/{file}")
        assert moved.url == f"/cards/{keep.fighter_card_id}/{file}"


def test_a_shared_link_carries_the_preview_and_a_name_stays_text(client, reviewer, settings):
    name = 'Mara "><script>x</script>'
    mara = carded_fighter(reviewer, name)
    for address in addresses(mara)[:2]:
        html = page(client, address)
        tags = {tag.attributes["property"]: tag.attributes["content"] for tag in html.css("meta[property]")}
        assert tags["og:title"] == html.css_first("h1").text() == name
        assert tags["og:image"].startswith(f"{settings.SITE_URL}/cards/{mara.fighter_card_id}/preview.jpg?v=")


def test_a_catalogue_card_shows_its_text_and_the_rule_sets_that_ban_it(client, db):
    html = page(client, "/cards/head-kick/")
    assert f"{catalogue()['head-kick'].damage} damage" in texts(html, ".verdict")[0]
    assert [row for row in texts(html, ".rows li") if "Banned" in row] == [
        "Boxing Boxing rules ban kicks. Banned"
    ]
    card = client.get("/api/v1/cards/head-kick/").json()
    assert card["banned_under"] == {"boxing": "Boxing rules ban kicks."}
    assert (card["fighter"], card["revision"], card["images"]["photo"]) == (None, None, None)
    assert client.get(card["images"]["card"])["Content-Type"] == "image/png"
    assert client.get("/api/v1/cards/head-kick/proof/").json()["code"] == "no_proof"


@pytest.mark.slow
def test_every_catalogue_card_has_a_page(client, db):
    for card in catalogue().values():
        assert page(client, f"/cards/{card.id}/").css_first("h1").text() == card.name


@pytest.mark.parametrize("route", ["fighters/0/", f"fighters/{'9' * 30}/", "cards/unknown/"])
def test_an_unknown_address_is_not_found(client, db, route):
    assert client.get(f"/{route}").status_code == client.get(f"/api/v1/{route}").status_code == 404


def test_a_longer_career_takes_no_more_queries(client, reviewer):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(address).status_code for address in addresses(mara)} == {200}
        return len(captured)

    mara = carded_fighter(reviewer)
    few = queries()
    for number in (40, 41):
        opponent = carded_fighter(reviewer, f"Rival {number}")
        verify(reviewer, [submit(reviewer, mara, bout(number, opponent=opponent))])
    assert queries() == few


def test_a_visitor_on_a_phone_finds_a_card_and_saves_its_image(live_server, visit, reviewer):
    carded_fighter(reviewer, "Zoë Wolfeschlegelsteinhausenbergerdorff-Ångström", title="world")
    phone = visit(live_server.url, viewport=PHONE)
    phone.goto("/cards/")
    phone.wait_for_function("() => document.querySelector('.card use').getBBox().width > 50")
    spilling = "cards => cards.filter(face => face.scrollHeight > face.clientHeight + 1).length"
    assert phone.locator(".card-face").evaluate_all(spilling) == 0
    phone.get_by_role("searchbox").fill("angstrom")
    phone.keyboard.press("Enter")
    phone.wait_for_url("**/cards/?search=angstrom*")
    phone.get_by_role("link", name="Ångström").click()
    phone.get_by_role("heading", name="Why World Champion").wait_for()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save image").click()
    assert download.value.suggested_filename == "zoe-wolfeschlegelsteinhausenbergerdorff-angstrom.png"
