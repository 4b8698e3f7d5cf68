"""Plays one bout through the API.

python client.py URL TOKEN rival    challenges the account "rival"
python client.py URL TOKEN          accepts the first challenge that arrives
"""

import json
import sys
import time
from urllib.request import Request, urlopen

url, token, *opponents = sys.argv[1:]


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    with urlopen(Request(f"{url}/api/v1/{path}", data, headers)) as reply:
        return json.load(reply)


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
    bout = call("bouts/", {"game": "trading", "deck": "muay_thai", "opponents": opponents})
else:
    while not (challenges := call("bouts/?status=waiting&to_move=true")["results"]):
        time.sleep(1)
    bout = call(f"bouts/{challenges[0]['id']}/join/", {"deck": "kickboxing"})

while bout["status"] in ("waiting", "live"):
    if prompt := bout["prompt"]:
        call(f"bouts/{bout['id']}/actions/", {"prompt": prompt["id"], "action": choose(prompt)})
    time.sleep(0.25)
    bout = call(f"bouts/{bout['id']}/")

print(bout["page"], bout["result"])
for row in bout["scorecards"]:
    print(f"Round {row['round']}, {row['judge']}: {row['red']}-{row['blue']}. {row['reason']}")
