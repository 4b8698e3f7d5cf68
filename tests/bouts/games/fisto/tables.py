"""Sets up Super Fisto tables on the site, and plays moves on them in a browser."""

from playwright.sync_api import expect

from bouts.live import advancing
from bouts.models import Bout
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Prompt

BUTTONS = {
    "end": "End turn",
    "pass": "Pass",
    "flip": "Turn it over",
    "three_snoop": "Play all three Snoop",
}


def seeded_table(seed, host, *guests, **request):
    """Return a live bout whose deal is known. It needs a guest, since a full table starts at once."""
    names = [guest.username for guest in guests]
    bout = lobby.open_table(host, read_table_request({"game": "fisto", "opponents": names, **request}))
    Bout.objects.filter(pk=bout.pk).update(seed=seed)
    for guest in guests:
        lobby.take_seat(guest, bout.pk, {})
    return Bout.objects.get(pk=bout.pk)


def advice(bout, seat, bot):
    """Return what a bot would do with this seat's prompt."""
    dealt = [bout.events.first().as_event()]
    dice = Dice(bout.seed, "bot", seat.number, seat.prompt["id"])
    return GAMES["fisto"].bots[bot](seat.view, Prompt(**seat.prompt), dealt, dice)


def next_to_move(bout):
    """Do the worker's part in this thread, and return the first seat that owes a choice."""
    while advancing.advance(bout.pk):
        pass
    return bout.seats.filter(deadline__isnull=False).first()


def tap_out(page, prompt, action):
    """Play an action by tapping the page, one question at a time, and wait for its form to go."""
    form = page.locator(f'form[data-prompt="{prompt["id"]}"]')
    expect(form).to_be_visible()
    receivers = list(action.get("to", []))

    def press(name):
        form.locator("[data-buttons]").get_by_role("button", name=name).first.click()

    def hold(field, otherwise):
        card = form.locator(f'.sf-held[data-card="{action.get(field)}"].lit')
        card.first.click() if card.count() else press(otherwise)

    def deed():
        giving_up = action["do"] == "pass" and prompt["kind"] == "battle"
        press("Give up" if giving_up else BUTTONS.get(action["do"], action["do"]))

    steps = {
        "which pile?": lambda: page.locator(f"#pile-{action['pile']}").click(),
        "What fuels": lambda: hold("chi", "The Chibi on the pile"),
        "To do what?": lambda: press(f"{action['mode']} a pile"),
        "whom?": lambda: page.locator(f"#chair-{action['target']}").click(),
        "whose": lambda: page.locator(f"#chair-{action['target']}").click(),
        "goes with it?": lambda: hold("second", "Take their" if action.get("second") else "No extra card"),
        "Who gets": lambda: (
            page.locator(f"#chair-{receivers.pop(0)}").click() if receivers else press("No more")
        ),
    }
    if "position" in action:
        form.locator(f'[data-position="{action["position"]}"]').click()
    elif "card" in action and not form.locator(".sf-held.picked").count():
        form.locator(f'.sf-held[data-card="{action["card"]}"]').first.click()
    while question := form.evaluate_all(
        "([form]) => form && !form.inert && form.querySelector('[data-question]').textContent"
    ):
        next((step for words, step in steps.items() if words in question), deed)()
    expect(form).to_have_count(0)
