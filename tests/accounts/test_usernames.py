"""No account can pass for another, on either database. All the names here are fictional."""

import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.models import User
from accounts.services.lookup import user_named
from tests.support import PASSWORD

SAME_BUT_FOR_CASE = [
    ("Émile", "émile"),
    ("Наташа", "НАТАША"),
    ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
    ("Straße", "STRASSE"),
    ("İpek", "ipek"),
    ("Işık", "ışık"),
]
LOOK_ALIKE = [
    ("admin", "\u0430dmin"),
    ("admin", "\u0410DMIN"),
    ("admin", "ａｄｍｉｎ"),
    ("admin", "𝐚dmin"),
    ("admin", "adrnin"),
    ("coach", "\u0441\u043e\u0430\u0441h"),
    ("coach", "\u03f2oach"),
    ("Paula", "PauIa"),
    ("Bob", "\u0412\u043eb"),
    ("Olga", "0lga"),
    ("Zoé", "Zoe\u0301"),
    ("カナ", "力ナ"),
    ("แดง", "เเดง"),
]
ORDINARY = [
    *("สมชาย", "สมศักดิ์", "น้ำฝน", "ดาว", "คาว", "山田たろう", "ハル", "バル", "Наташа", "Natasha"),
    *("Émile", "Emile", "Nguyễn", "अर्जुन", "김민준", "علی", "kai", "kal", "o.neill+2@gym"),
]


def sign_up(client, name):
    client.logout()
    return client.post(reverse("account_signup"), {"username": name, "password1": PASSWORD})


def keep(client, name):
    client.force_login(User.objects.get_or_create(username="Guest0042", password="!")[0])
    return client.post("/account/keep/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def logged_in_as(client, name, password=PASSWORD):
    client.logout()
    client.post(reverse("account_login"), {"login": name, "password": password})
    return get_user(client).username


@pytest.mark.parametrize(("taken", "wanted"), SAME_BUT_FOR_CASE + LOOK_ALIKE, ids=ascii)
def test_a_name_that_could_pass_for_another_is_refused(client, make_user, taken, wanted):
    make_user(taken)

    for choose in (sign_up, keep):
        assert "already exists" in choose(client, wanted).text
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.bulk_create([User(username=wanted)])


@pytest.mark.parametrize(
    "name",
    [
        *("\u3164", "\uffa0", "\u115f\u1160", "nok\u3164", "nok\ufe0f", "n\u200dok", "nok\u202e"),
        *("\u0301", "..", "no\nk", "n" + "\u0301" * 9),
    ],
    ids=ascii,
)
def test_a_name_with_anything_invisible_in_it_is_refused(client, db, name):
    for choose in (sign_up, keep):
        assert "username" in choose(client, name).context["form"].errors


def test_ordinary_names_in_any_script_sign_up_and_log_in_side_by_side(client, db):
    for name in ORDINARY:
        assert sign_up(client, name).status_code == 302, name
        assert logged_in_as(client, name) == name


def test_a_name_with_vowel_marks_is_kept_as_typed_and_has_its_pages(client, api, administrator):
    assert keep(client, "น้ำฝน").status_code == 302

    assert client.get("/players/น้ำฝน/").status_code == 200
    for path in ("players", "accounts"):
        assert api(administrator).get(f"/api/v1/{path}/น้ำฝน/").json()["username"] == "น้ำฝน"


def test_case_is_ignored_in_any_script_but_a_look_alike_finds_nobody(client, make_user, api, administrator):
    user = make_user("Наташа")

    assert logged_in_as(client, "наташа") == "Наташа"
    assert user_named("НАТАША") == user
    assert api(administrator).get("/api/v1/accounts/наташа/").json()["username"] == "Наташа"
    assert logged_in_as(client, "Hаташа") == ""
    assert logged_in_as(client, "наташа", "a guess") == ""


def test_a_guest_may_keep_the_name_that_they_have_and_one_given_up_is_free(client, db):
    assert keep(client, "Guest0042").status_code == 302
    client.post(reverse("delete_account"), {"username": "Guest0042", "password": PASSWORD})

    assert sign_up(client, "guest0042").status_code == 302


@pytest.mark.parametrize("choose", [sign_up, keep])
def test_a_name_taken_just_after_the_form_was_checked_is_refused(client, make_user, monkeypatch, choose):
    make_user("Émile")
    monkeypatch.setattr("accounts.views.forms.is_name_taken", lambda *args, **kwargs: False)

    page = choose(client, "émile")

    assert (page.status_code, "has just taken that name" in page.text) == (409, True)
