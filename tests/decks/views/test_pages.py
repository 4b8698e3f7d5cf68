import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks import tasks
from decks.models import Deck, LabRun
from decks.services import editing
from tests.support.decks import make_deck
from tests.support.registry import carded_crew, carded_fighter

MARKUP = "<b id=x>\"Deck'"


def test_a_starter_is_taken_with_one_click(pages):
    page = pages.post("/decks/new/", {"starter": "judo"}, follow=True)
    assert "Judo starter" in page.text
    assert Deck.objects.get().legal


def test_a_decks_name_stays_text_on_every_page(pages, player):
    deck, other = make_deck(player, name=MARKUP, published=True), make_deck(player, name=MARKUP)
    parts = ("", "build/", "text/", "history/", "lab/", f"compare/?with={other.pk}")
    for address in ("/decks/", *(deck.get_absolute_url() + part for part in parts)):
        page = pages.get(address)
        assert (page.status_code, "&lt;b id=x&gt;" in page.text, "<b id=x>" in page.text) == (
            200,
            True,
            False,
        )
    assert (
        pages.get(f"/decks/{deck.pk}/export/")["Content-Disposition"]
        == 'attachment; filename="b-idxdeck.txt"'
    )


@pytest.mark.parametrize(
    "part", ["", "hand/", "export/", "print/", "compare/", "build/", "build/state/", "lab/"]
)
def test_someone_elses_private_deck_is_not_found(pages, rival, part):
    assert pages.get(make_deck(rival).get_absolute_url() + part).status_code == 404


@pytest.mark.parametrize(
    "part", ["publish/", "delete/", "text/", "history/1/restore/", "build/name/", "build/complete/"]
)
def test_someone_elses_published_deck_cannot_be_changed(pages, rival, part):
    deck = make_deck(rival, published=True)
    assert pages.post(deck.get_absolute_url() + part).status_code == 403


def test_a_stranger_sees_published_decks_and_is_asked_to_log_in_to_build(client, player):
    shown, _ = make_deck(player, name="Shown", published=True), make_deck(player, name="Hidden")
    page = client.get("/decks/").text
    assert ("Shown" in page, "Hidden" in page) == (True, False)
    assert client.get(shown.get_absolute_url()).status_code == 200
    assert client.get(f"/decks/{shown.pk}/build/").url.startswith("/accounts/login/")


def test_more_decks_and_people_cost_the_list_no_more_queries(pages, player, reviewer):
    def queries_with(*names):
        for name in names:
            make_deck(player, fighter=carded_fighter(reviewer, name).fighter_card_id, published=True)
        with CaptureQueriesContext(connection) as captured:
            pages.get("/decks/")
            pages.get("/decks/people/")
        return len(captured)

    assert queries_with("Ada One") == queries_with("Bea Two", "Cai Three")


def test_the_builder_searches_real_people_by_name_type_discipline_and_tier(client, reviewer):
    boxer = carded_fighter(reviewer, "Seán Quill").fighter_card_id
    judoka = carded_fighter(reviewer, "Mara Quill", "judo", wins=10).fighter_card_id
    cutman = carded_crew(reviewer, "Stitch Quill").corner_card_id

    def found(**filters):
        return re.findall(r'data-card="(.+?)"', client.get("/decks/people/", filters).json()["tiles"])

    assert found(words="QUILL") == [judoka, boxer, cutman]
    assert found(words="quill sean") == [boxer]
    assert found(card_type="corner") == [cutman]
    assert found(card_type="fighter", discipline="judo bjj") == found(tier="contender") == [judoka]
    assert found(words="%") == []


def test_a_file_with_a_slip_comes_back_in_the_box_and_can_be_imported_without_it(pages):
    file = SimpleUploadedFile("deck.txt", "3 Jab\r\n2 Flim Study".encode("utf-16"))
    page = pages.post("/decks/import/", {"file": file})
    assert (page.status_code, Deck.objects.count()) == (400, 0)
    assert "Line 2: There is no card named “Flim Study”. Did you mean “Film Study”?" in page.text
    text = page.context["form"]["text"].value()

    pages.post("/decks/import/", {"text": text, "skip_unread": "true"})
    assert Deck.objects.get().counts == {"jab": 3}


def test_a_file_over_100_kb_gets_a_clear_message(pages):
    page = pages.post("/decks/import/", {"file": SimpleUploadedFile("deck.txt", b"3 Jab\n" * 20_000)})
    assert (page.status_code, "the limit is 100 kB" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("typed", "kept"), [(" Two\r\nlines\0", "Two lines"), ("  ", "Untitled deck"), ("n" * 81, "Draft")]
)
def test_a_name_typed_in_the_builder_is_tidied_or_refused(pages, player, typed, kept):
    deck = editing.create_deck(player, "Draft", [])
    assert pages.post(f"/decks/{deck.pk}/build/name/", {"name": typed}).json()["state"]["name"] == kept


def test_completing_a_deck_that_cannot_be_completed_says_why(pages, player):
    deck = editing.create_deck(player, "Draft", ["jab"] * 4)
    reply = pages.post(f"/decks/{deck.pk}/build/complete/").json()
    assert "Jab has 4 copies" in reply["error"]["detail"]
    assert reply["state"]["counts"] == {"jab": 4}


def test_the_print_and_play_pdf_holds_every_copy(api, player):
    deck = editing.create_deck(player, "Jabs", ["jab"] * 10)
    reply = api(player).get(f"/api/v1/decks/{deck.pk}/print/", headers={"Accept": "application/pdf"})
    assert (reply["Content-Type"], len(re.findall(rb"/Type /Page\b", reply.content))) == (
        "application/pdf",
        2,
    )

    editing.change_cards(player, deck.pk, [editing.Change("jab", 99)])
    assert api(player).get(f"/api/v1/decks/{deck.pk}/print/").json()["code"] == "too_large"


def test_a_lab_page_polls_cheaply_and_reloads_when_the_run_ends(pages, player):
    address = pages.post(f"/decks/{make_deck(player).pk}/lab/", {"rule_sets": "boxing"}).url
    poll = {"path": address + "?seen=0", "headers": {"HX-Request": "true"}}
    assert pages.get(**poll).status_code == 204
    tasks.play_lab_chunk(LabRun.objects.get().pk)
    assert "100 of 4,000 bouts" in pages.get(**poll).text
    report = pages.post(address + "cancel/", follow=True).text
    assert "Cancelled after 100 of 4,000 bouts" in report
    assert "Boxing starter" in report
    assert pages.get(**poll)["HX-Refresh"] == "true"


def test_published_decks_are_found_by_any_part_of_their_name_owner_or_fighter(
    api, client, make_user, reviewer
):
    fighter = carded_fighter(reviewer, "Seán Quill").fighter_card_id
    make_deck(make_user("Émile_Vance"), name="Désk Boxer", fighter=fighter, published=True)
    make_deck(reviewer, "judo", name="Other", published=True)

    for words in ("desk", "DÉSK box", "vance", "emile", "sean quill", "quill desk"):
        found = api().get("/api/v1/decks/", {"search": words}).json()["results"]
        assert [deck["name"] for deck in found] == ["Désk Boxer"], words
        assert "Désk Boxer" in client.get("/decks/", {"q": words}).text
    assert not api().get("/api/v1/decks/", {"search": "desk judo"}).json()["results"]


def test_a_file_is_read_in_the_encoding_chosen_and_a_line_that_was_passed_over_is_shown(pages):
    file = SimpleUploadedFile("deck.txt", "# Deck: Łódź\n3 Jab\n#2 Pad Work".encode("cp1250"))
    page = pages.post("/decks/import/", {"file": file, "encoding": "windows-1250"}, follow=True)
    assert (Deck.objects.get().name, "Line 3" in page.text) == ("Łódź", True)
