"""All the names here are fictional."""

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from common.errors import Refused
from common.names import name_problem, require_names, tidy_name

ORDINARY = [
    "Odile Brânză",
    "น้ำฝน ศิษย์\u200bครูเล็ก",
    "علی\u200cرضا",
    "נועה\u200f",
    "山田\u3000葛\U000e0100",
    "ශ්\u200dරී",
    "👩\u200d🚒",
    "❤\ufe0f",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "?",
]
INVISIBLE = [
    "\u3164",
    "\u115f\u1160",
    "\uffa0",
    "\u2800",
    "\u200b \u200d",
    "\u00ad",
    "\u0301",
    "\U000e0041",
    "\xa0",
]


@pytest.mark.parametrize("name", ORDINARY)
def test_names_in_any_script_and_emoji_are_allowed(name):
    assert name_problem(name) == ""
    assert tidy_name(name).split() == name.split()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "can be seen") for name in INVISIBLE),
        *((f"Odile{end}Branza", "one line") for end in "\n\r\v\f\x85\u2028\u2029"),
        *((f"Odile{mark}", f"U+{ord(mark):04X}") for mark in "\u202a\u202d\u202e\u2066\u2067\0\x1b\ud800"),
    ],
    ids=ascii,
)
def test_a_name_that_is_invisible_broken_or_reversed_is_refused_with_the_cause(name, cause):
    assert cause in name_problem(name)


@settings(derandomize=True, max_examples=200)
@given(st.text(st.sampled_from("a \t\n\0\u202e\u2066\u2028\u3164\u200d\u0301")))
def test_tidied_text_is_always_a_name_or_empty(text):
    assert name_problem(tidy_name(text)) == ""
    assert tidy_name(text).count("a") == text.count("a")


def test_a_stored_name_passes_until_it_is_changed(db):
    guest = User.objects.create_user("odile", guest_name="Odile\u202e")
    guest.clean_fields()
    require_names(guest)

    guest.guest_name = "Odette\u202e"
    with pytest.raises(ValidationError, match="U\\+202E"):
        guest.clean_fields()
    with pytest.raises(Refused) as refusal:
        require_names(guest)
    assert list(refusal.value.fields) == ["guest_name"]
