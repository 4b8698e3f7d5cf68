"""Plays one bout through the API.

python client.py URL TOKEN rival    challenges the account "rival"
python client.py URL TOKEN          accepts the first challenge that arrives
"""

import json
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url, token, *opponents = sys.argv[1:]
headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{url}/api/v1/{path}", data, headers)) as reply:
        return json.load(reply)


def follow(path):
    """Yield the data of each message in a stream, and resume the stream whenever it is lost."""
    last_id = received_id = ""
    while True:
        request = Request(f"{url}/api/v1/{path}", headers=headers | {"Last-Event-ID": last_id})
        try:
            with urlopen(request, timeout=60) as stream:
                for line in stream:
                    field, _, value = line.decode().partition(": ")
                    if field == "id":
                        received_id = value.strip()
                    elif field == "data" and value.endswith("\n"):
                        last_id = received_id
                        yield json.loads(value)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                raise
        time.sleep(1)


def choose(prompt):
    """The attack that promises most damage, then the best defence that the Gas left will buy."""
    if prompt["kind"] != "exchange":
        return prompt["default"]
    choices = prompt["choices"]
    attacks = [option for option in choices["attack"] if option["playable"]]
    attack = max(attacks, key=lambda option: option["odds"]["clean"] * option["damage"])
    gas_left = choices["gas"] - attack["gas"]
    defences = [option for option in choices["defence"] if option["playable"] and option["gas"] <= gas_left]
    defence = max(defences, key=lambda option: option["guard"])
    return {"attack": attack["card"], "defence": defence["card"]}


if opponents:
    table = call("bouts/", {"game": "trading", "deck": "muay_thai", "opponents": opponents})
else:
    for _news in follow("me/stream/"):
        if challenges := call("bouts/?status=waiting&to_move=true")["results"]:
            break
    table = call(f"bouts/{challenges[0]['id']}/join/", {"deck": "kickboxing"})

for bout in follow(f"bouts/{table['id']}/stream/"):
    if bout["status"] not in ("waiting", "live"):
        break
    if prompt := bout["prompt"]:
        call(f"bouts/{bout['id']}/actions/", {"prompt": prompt["id"], "action": choose(prompt)})

print(bout["page"], bout["result"])
for row in bout["scorecards"]:
    print(f"Round {row['round']}, {row['judge']}: {row['red']}-{row['blue']}. {row['reason']}")
