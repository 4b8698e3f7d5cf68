"""Advice from the corner, for someone's first bout."""

from games.interface import Json

_LESSONS = (
    "Pick an attack and a defence in secret, and lock in. To win, empty their Condition or outscore them.",
    "Gas lasts the whole round, and refills only at the bell. The basic strike and guards are free.",
    "Under each attack is what it does in your hands: your Power changes the damage printed on the card.",
    "A defence works only on the zones that it covers. Where has your opponent been aiming?",
    "Body shots drain Gas, leg shots slow, and head shots cut and knock down most easily.",
    "The faster fighter goes first, and a clean hit makes the reply less accurate.",
    "A counter hits back when an attack that it covers misses.",
    "Three judges score each round: one for damage, one for aggression, one for technique and control.",
)


def hint(view: Json) -> str:
    if view["phase"] == "corner":
        return "Between rounds you recover. Corner cards are free to use, and you may swap unwanted cards."
    if view["position"] != "standing":
        return "You are tied up, so only cards made for this position work. Each round starts standing again."
    if view["exchange"] == view["exchanges"] and view["round"] > 1:
        return "Last exchange of the round: Gas that you keep now is wasted."
    exchanges_played = (view["round"] - 1) * view["exchanges"] + view["exchange"] - 1
    return _LESSONS[min(exchanges_played, len(_LESSONS) - 1)]
