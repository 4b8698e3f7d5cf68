"""What an event's streams carry."""

from accounts.services.tokens import issue_token
from tests.support.streams import messages_in
from tournaments.models import Tournament
from tournaments.services import events, guests


def test_a_result_reaches_pages_and_programs(listen, desk, api):
    event = desk(4)
    version = event.event.version
    page = listen(f"/events/{event.id}/stream/?version={version}")
    program = listen(f"/api/v1/tournaments/{event.id}/stream/", {"Last-Event-ID": str(version)})

    event.beat("P1", "P4")

    now = api().get(f"/api/v1/tournaments/{event.id}/").json()
    assert page.next() == ("changed", str(now["version"]), str(now["version"]))
    assert program.next().json == now


def test_only_an_organiser_is_sent_what_is_the_organisers(listen, desk, player):
    event = desk(4).event
    organiser = event.organisers.get()
    streams = [
        listen(f"/api/v1/tournaments/{event.pk}/stream/?version={event.version}", headers)
        for headers in ({"Authorization": f"Token {issue_token(user)}"} for user in (organiser, player))
    ]

    event.save_change(problem="No table is free.")
    assert [stream.next().json["problem"] for stream in streams] == ["No table is free.", ""]

    event.organisers.set([player])
    event.save_change()
    assert [stream.next().json["problem"] for stream in streams] == ["", "No table is free."]


def test_a_guests_stream_ends_when_their_link_is_renewed(listen, desk):
    event = desk(4)
    entry = event.entry("P1")
    stream = listen("/api/v1/me/stream/", {"Authorization": f"Guest {entry.key}"})
    stream.next()

    guests.renew_link(event.event.organisers.get(), event.id, entry.pk)

    assert stream.rest() == []


def test_the_stream_of_a_cancelled_event_has_a_last_message(desk, client):
    event = desk(4)
    events.cancel(event.event.organisers.get(), event.id)
    path = f"/api/v1/tournaments/{event.id}/stream/"

    [last] = messages_in(client.get(path))

    assert (last.json["status"], last.id) == ("cancelled", str(Tournament.objects.get().version))
    assert client.get(path, headers={"Last-Event-ID": last.id}).status_code == 204
