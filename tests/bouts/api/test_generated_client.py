"""A client that openapi-python-client makes from the served schema has every route, and plays every game."""

import subprocess
import sys
from importlib import import_module

import attrs
import pytest
from django.test import Client

from accounts.services.tokens import issue_token
from games.hosted import GAMES

PACKAGE = "generated_ringside"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """The schema, the folder that holds the client, and all that the generator said."""
    folder = tmp_path_factory.mktemp("client")
    schema = Client().get("/api/v1/schema/")
    (folder / "schema.json").write_bytes(schema.content)
    # Its hooks only tidy the code that it wrote.
    (folder / "config.json").write_text('{"post_hooks": []}')
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--path", "schema.json"]
    command += ["--config", "config.json", "--meta", "none", "--output-path", PACKAGE, "--fail-on-warning"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    sys.path.append(str(folder))
    yield schema.json(), folder / PACKAGE, run
    sys.path.remove(str(folder))


@pytest.mark.slow
def test_the_client_is_made_with_no_warning_and_has_every_route(generated):
    schema, package, run = generated
    routes = [route["operationId"].lower() for path in schema["paths"].values() for route in path.values()]
    made = [file.stem.replace("_", "") for file in package.glob("api/*/[a-z]*.py")]

    assert (run.returncode, run.stderr) == (0, "")
    assert sorted(made) == sorted(routes)


def call(route, *arguments, **named):
    reply = import_module(f"{PACKAGE}.api.bouts.{route}").sync_detailed(*arguments, **named)
    assert reply.status_code < 300, reply.content
    return reply.parsed


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_client_plays_a_whole_bout_and_reads_every_reply_into_its_own_types(
    generated, live_server, worker, player, game
):
    models = import_module(f"{PACKAGE}.models")
    client = import_module(PACKAGE).AuthenticatedClient(live_server.url, issue_token(player), prefix="Token")
    table = models.NewBoutRequest.from_dict({"game": game, "bots": ["novice"], "health": 10})

    with client:
        bout = call("bouts_create", client=client, body=table)
        while bout.status == "live":
            if bout.prompt:
                # A part that the client cannot read is left as a plain dictionary.
                assert attrs.has(type(bout.prompt))
                for part in (bout.view, bout.prompt.choices, bout.prompt.default):
                    assert type(part).__name__.lower().startswith(game)
                choice = models.ChoiceRequest(prompt=bout.prompt.id, action=bout.prompt.default)
                call("bouts_actions", bout.id, client=client, body=choice)
            worker.settle()
            bout = call("bouts_retrieve", bout.id, client=client)
        events = call("bouts_events_list", bout.id, client=client)

    assert bout.result.ending in GAMES[game].endings
    assert bout.seats[0].place
    assert events.results[0].number == 1
