"""The filters for fighters and cards that the galleries and the API share."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy
from django_filters import CharFilter, ChoiceFilter, FilterSet, NumberFilter
from django_stubs_ext import StrOrPromise

from games.trading.cards.catalogue import catalogue
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import CardType, CrewRole, Discipline, EventKind, RuleSet, TechniqueKind, Tier
from registry.models import Card, Profile
from registry.models.cards import CardQuerySet
from registry.models.profiles import NAME_LENGTH, ProfileQuerySet, country_names
from registry.models.weight_classes import weight_key
from registry.public.gyms import trains_at
from registry.views.weight_class_field import WeightClassField

_ANY = pgettext_lazy("filter", "Any")
_BY_TIER = ("-tier_rank", "search_name", "id")


def _search_box(placeholder: StrOrPromise) -> CharFilter:
    return CharFilter(
        method="named",
        label=gettext_lazy("Search"),
        max_length=NAME_LENGTH,
        widget=forms.SearchInput({"placeholder": placeholder}),
    )


def _of_tier(rows: QuerySet[Any], _: str, tier: str) -> QuerySet[Any]:
    # Filter by rank, because the galleries' indexes begin with it.
    return rows.filter(tier_rank=Tier(tier).rank)


class _CachedSelect(forms.Select):
    """A select box that remembers its HTML for each language and value.

    Django draws each option by a template of its own, which takes longer than the rest of the page.
    """

    def __init__(self) -> None:
        super().__init__()
        # Each request's form has a shallow copy of the widget, and so shares this.
        self._drawn: dict[tuple[str | None, str], SafeString] = {}

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        value = value or ""
        key = get_language(), value
        if key in self._drawn:
            return self._drawn[key]
        drawn = super().render(name, value, attrs, renderer)
        if value in dict(self.choices):
            self._drawn[key] = drawn
        return drawn


def _choice(
    label: StrOrPromise, choices: object, empty_label: StrOrPromise = _ANY, **options: object
) -> ChoiceFilter:
    return ChoiceFilter(
        label=label, choices=choices, empty_label=empty_label, widget=_CachedSelect(), **options
    )


class _WeightClassFilter(CharFilter):  # type: ignore[misc]
    field_class = WeightClassField


class FighterFilter(FilterSet):  # type: ignore[misc]
    ORDERS = {
        "name": ("search_name", "id"),
        "wins": ("-wins", "losses", "id"),
        "run": ("-winning_run", "-wins", "id"),
    }

    search = _search_box(gettext_lazy("Any name they go by"))
    tier = _choice(gettext_lazy("Tier"), Tier.choices(), method=_of_tier)
    discipline = _choice(gettext_lazy("Discipline"), Discipline.choices())
    country = _choice(gettext_lazy("Country"), lambda: list(country_names().items()))
    weight_class = _WeightClassFilter(
        method="weighing", label=gettext_lazy("Weight class"), max_length=NAME_LENGTH
    )
    gym = CharFilter(method="training_at", label=gettext_lazy("Gym"), max_length=NAME_LENGTH)
    recent_form = _choice(
        gettext_lazy("Recent form"),
        [
            ("won_last", gettext_lazy("Won their last")),
            ("won_three", gettext_lazy("Won their last three")),
            ("active", gettext_lazy("Fought within a year")),
        ],
        method="in_form",
    )
    show = _choice(
        pgettext_lazy("verb", "Show"),
        [
            ("carded", gettext_lazy("With a card")),
            ("unclaimed", gettext_lazy("Unclaimed")),
            ("crew", gettext_lazy("Crew")),
        ],
        method="shown",
        empty_label=gettext_lazy("Everyone"),
    )
    order = _choice(
        pgettext_lazy("sorting", "Order"),
        [
            ("name", gettext_lazy("Name")),
            ("wins", gettext_lazy("Most wins")),
            ("run", gettext_lazy("Winning run")),
        ],
        method="ordered",
        empty_label=gettext_lazy("Tier"),
    )

    def filter_queryset(self, queryset: QuerySet[Profile]) -> QuerySet[Profile]:
        found: QuerySet[Profile] = super().filter_queryset(queryset.order_by(*_BY_TIER))
        return found

    def named(self, people: ProfileQuerySet, _: str, text: str) -> ProfileQuerySet:
        return people.search(text)

    def weighing(self, people: ProfileQuerySet, _: str, weight_class: str) -> ProfileQuerySet:
        return people.filter(search_weight=weight_key(weight_class))

    def training_at(self, people: ProfileQuerySet, _: str, gym: str) -> ProfileQuerySet:
        return people.filter(trains_at(gym))

    def in_form(self, people: ProfileQuerySet, _: str, form: str) -> ProfileQuerySet:
        if form == "active":
            return people.filter(last_fought__gte=timezone.localdate() - timedelta(days=365))
        return people.filter(winning_run__gte=3 if form == "won_three" else 1)

    def shown(self, people: ProfileQuerySet, _: str, group: str) -> ProfileQuerySet:
        if group == "carded":
            return people.filter(has_card=True)
        return people.filter(owner=None) if group == "unclaimed" else people.exclude(crew_role="")

    def ordered(self, people: ProfileQuerySet, _: str, order: str) -> ProfileQuerySet:
        return people.order_by(*self.ORDERS[order])


class CardFilter(FilterSet):  # type: ignore[misc]
    ORDERS = {"name": ("search_name", "id"), "purse": ("purse", "search_name", "id")}

    search = _search_box(gettext_lazy("A card or a fighter"))
    type = _choice(gettext_lazy("Type"), CardType.choices())
    kind = _choice(
        gettext_lazy("Kind"), [*TechniqueKind.choices(), *CrewRole.choices(), *EventKind.choices()]
    )
    tier = _choice(gettext_lazy("Tier"), Tier.choices(), method=_of_tier)
    discipline = _choice(gettext_lazy("Discipline"), Discipline.choices(), method="of_discipline")
    gas = NumberFilter(label=gettext_lazy("Gas"), min_value=0, max_value=99, decimal_places=0)
    rules = _choice(gettext_lazy("Allowed under"), RuleSet.choices(), method="allowed")
    order = _choice(
        pgettext_lazy("sorting", "Order"),
        [("name", gettext_lazy("Name")), ("purse", gettext_lazy("Purse"))],
        method="ordered",
        empty_label=gettext_lazy("Tier"),
    )

    def filter_queryset(self, queryset: QuerySet[Card]) -> QuerySet[Card]:
        found: QuerySet[Card] = super().filter_queryset(queryset.order_by(*_BY_TIER))
        return found

    def named(self, cards: CardQuerySet, _: str, text: str) -> CardQuerySet:
        return cards.search(text)

    def of_discipline(self, cards: CardQuerySet, _: str, discipline: str) -> CardQuerySet:
        return cards.in_discipline(discipline)

    def allowed(self, cards: CardQuerySet, _: str, rules: str) -> CardQuerySet:
        return cards.exclude(pk__in=[c.id for c in catalogue().values() if banned_reason(c, RuleSet(rules))])

    def ordered(self, cards: CardQuerySet, _: str, order: str) -> CardQuerySet:
        return cards.order_by(*self.ORDERS[order])
