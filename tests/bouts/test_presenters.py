import pytest

from accounts.models import User
from bouts.models import Seat
from bouts.presenters import billing


@pytest.mark.parametrize(
    ("seats", "billed"),
    [
        ("ann novice", "ann v Novice bot"),
        ("ann bo novice", "ann, bo and Novice bot"),
        ("ann novice novice expert", "ann and 3 bots"),
        ("ann open open", "ann and 2 open seats"),
        ("novice ann bo cy di open", "ann, bo and 4 others"),
        ("novice novice novice", "3 bots"),
    ],
)
def test_a_table_of_any_size_is_billed_in_a_few_words(seats, billed):
    def seat(name):
        if name in ("novice", "expert"):
            return Seat(bot=name)
        return Seat() if name == "open" else Seat(user=User(pk=1, username=name))

    assert billing([seat(name) for name in seats.split()]) == billed
