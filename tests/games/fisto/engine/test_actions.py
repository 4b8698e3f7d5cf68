"""How Super Fisto refuses an action that is not well formed."""

import pytest

from games.interface import IllegalAction
from tests.games.fisto.scripted import Scripted


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        ([], 'An action is an object, such as {"do": "draw"}.'),
        ({}, 'Just now, “do” must be "play", "detach", "cast", "draw" or "end".'),
        ({"do": "draw", "end": 1}, "“end” must be true or false."),
        ({"do": "draw", "to": [1]}, "For that move, “to” must be left out."),
        ({"do": "play", "card": "blue"}, 'For that move, “pile” must be "chi".'),
        ({"do": "play", "card": "red", "pile": "chi"}, "You do not hold that card."),
        ({"do": "cast", "card": "pinchy", "pile": "chi", "target": True}, "“target” must be a whole number."),
        ({"do": "detach", "card": "chi-1", "pile": "chi", "to": [1.0]}, "Each seat in “to” must be 1 or 0."),
    ],
)
def test_a_malformed_action_is_refused_with_the_cause(action, refusal):
    with pytest.raises(IllegalAction) as error:
        Scripted("blue pinchy chi-1", "red").bout.apply(0, action)
    assert str(error.value) == refusal
