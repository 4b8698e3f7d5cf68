import pytest
from django.db.models import F
from django.forms.models import model_to_dict

from accounts.models import User
from common.db.built_once import Among, Instances, built_once
from common.db.plain_sql import Columns
from registry.models import Profile

pytestmark = pytest.mark.both_databases


def test_a_query_is_built_once_for_each_constant_and_run_with_each_calls_arguments(player, rival):
    built = []

    @built_once
    def others(ids, me, *, most):
        built.append(most)
        return (
            User.objects.filter(Among("pk", ids)).exclude(pk=me).order_by("pk").values_list("username")[:most]
        )

    both = {player.pk, rival.pk}
    # That is often enough for PostgreSQL to prepare it, and to settle on one plan.
    for _ in range(5):
        assert others(both, player.pk, most=2) == [(rival.username,)]
        assert others(both, rival.pk, most=2) == [(player.username,)]
    assert others([], 0, most=2) == []
    assert len(others(both, 0, most=1)) == 1
    assert built == [2, 1]


def test_among_takes_more_values_than_a_statement_may_have_parameters(player):
    assert list(User.objects.filter(Among("pk", range(player.pk, player.pk + 70_000)))) == [player]


def test_text_stays_text_among_the_values(player, rival):
    names = [player.username, f'x", "{rival.username}', "') OR 1=1 --", "%s", "\\", "มวย"]

    assert list(User.objects.filter(Among("username", names))) == [player]


def test_instances_are_loaded_with_their_related_rows_and_annotations(player, django_assert_num_queries):
    owned = Profile.objects.create(
        name="Zelda Quill", owner=player, identity_verified=True, country="TH", wins=2
    )
    Profile.objects.create(name="Yorick Quill")
    profiles = Instances(Columns(Profile), "bouts", owner=Columns(User))

    @built_once
    def everybody():
        return Profile.objects.annotate(bouts=F("wins") + 1).order_by("pk").values_list(*profiles.names)

    with django_assert_num_queries(1):
        first, second = profiles.load(everybody())
        assert (first.owner.date_joined, first.bouts) == (player.date_joined, 3)
        assert (second.owner, second.bouts) == (None, 1)
    assert model_to_dict(first) == model_to_dict(Profile.objects.get(pk=owned.pk))
