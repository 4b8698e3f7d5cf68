"""Who may change an event."""

from tournaments.api import request_serializers
from tournaments.services import actions


def test_only_its_organisers_can_change_an_event(desk, api, player, administrator):
    event = desk(3, accounts=[player], format="swiss", automatic=True)
    entry, match = event.entry("P1").pk, event.match("P1", "P3")["id"]
    fields = {"usernames": ["player"], "username": "player", "bot": "random", "order": [], "tables": []}
    fields |= {"first": entry, "second": entry, "seed": 1, "name": "X", "winner": entry, "text": "X"}
    fields |= {"entry": entry, "club": "X"}
    routes = {
        "guests": request_serializers.Guests,
        **{name: action.serializer for name, action in actions.ON_EVENT.items()},
        **{f"entries/{entry}/{name}": action.serializer for name, action in actions.ON_ENTRY.items()},
        **{f"matches/{match}/{name}": action.serializer for name, action in actions.ON_MATCH.items()},
    }
    bodies = {
        route: {key: fields[key] for key in fields.keys() & form().fields} for route, form in routes.items()
    }
    version = event.event.version

    for client, status in [(api(), 401), (api(player), 403), (api(administrator), 403)]:
        assert {client.post(f"{event.path}{route}/", bodies[route]).status_code for route in routes} == {
            status
        }
        assert client.patch(event.path, {"name": "X"}).status_code == status
        assert client.get(f"{event.path}log/").status_code == status
        assert {entry["link"] for entry in client.get(f"{event.path}entries/").json()["results"]} == {None}
    pages = ["desk/", "people/", "links/", "settings/", "log/"]
    assert {event.page(page, player).status_code for page in pages} == {403}
    assert event.event.version == version

    event.do("appoint", username="player")
    assert event.post("timer", player).status_code == 200
    assert event.post("dismiss", player, username="organiser").json()["code"] == "owner"
