"""The serializers for the fighters, records, cards and proofs that anyone may read."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.fields import NullableChoiceField
from common.web.links import public_url
from games.trading.cards import card_to_json
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import CrewRole, Discipline, Stats, Tier
from games.trading.text.card_text import card_text, type_line
from registry.card_art.photo_urls import photo_url
from registry.enums import BoutClass, Cause, FightResult, TitleLevel
from registry.models import AttestedBlock, Card, Profile, Title
from registry.public.proof import RevisionWithChanges, bans, signature_proof


class PublicFighterSerializer(serializers.ModelSerializer[Profile]):
    gym = serializers.CharField(source="public_gym", help_text="Empty for somebody under 18.")
    country = serializers.CharField(source="country.code", help_text="ISO 3166-1 alpha-2, or empty.")
    tier = NullableChoiceField(
        Tier.choices(), help_text="What the verified career supports, with or without a card."
    )
    discipline = NullableChoiceField(Discipline.choices())
    crew_role = NullableChoiceField(CrewRole.choices())
    form = serializers.CharField(help_text="The last five results as W, L and D, newest first.")
    winning_run = serializers.IntegerField(help_text="Their wins since they last lost or drew.")
    last_fought = serializers.DateField(
        allow_null=True, help_text="Of a date that is known only in part, the first day that it can be."
    )
    claimed = serializers.SerializerMethodField()
    cards = serializers.SerializerMethodField(help_text="The ids of their published cards.")
    page = serializers.SerializerMethodField()

    class Meta:
        model = Profile
        fields = [
            *("id", "name", "native_name", "nickname", "gym", "country", "weight_class", "tier"),
            *("discipline", "crew_role", "wins", "losses", "draws", "no_contests", "claimed", "cards"),
            *("page", "form", "winning_run", "last_fought"),
        ]
        read_only_fields = fields

    def get_claimed(self, profile: Profile) -> bool:
        return profile.owner_id is not None

    def get_cards(self, profile: Profile) -> list[str]:
        return [card.pk for card in profile.cards.all()]

    def get_page(self, profile: Profile) -> str:
        return public_url(reverse("registry:fighter", args=[profile.pk]))


class PublicBoutSerializer(serializers.Serializer[Any]):
    date = serializers.CharField(source="date.isoformat", help_text="2019-03-02, 2019-03 or 2019.")
    result = NullableChoiceField(FightResult.choices)
    opponent = serializers.IntegerField(
        source="opponent_id", allow_null=True, help_text="If they are listed."
    )
    opponent_name = serializers.CharField(source="opponent")
    method_text = serializers.CharField(source="method")
    round = serializers.IntegerField(allow_null=True)
    time = serializers.CharField()
    event = serializers.CharField()
    show = serializers.IntegerField(source="show_id", allow_null=True, help_text="If its show has a page.")
    location = serializers.CharField()
    discipline = serializers.ChoiceField(Discipline.choices())
    bout_class = serializers.ChoiceField(BoutClass.choices)
    not_counted = serializers.CharField(help_text="Why it does not count towards a card. Empty if it does.")


class PublicBlockSerializer(serializers.ModelSerializer[AttestedBlock]):
    class Meta:
        model = AttestedBlock
        fields = [
            *("wins", "losses", "draws", "wins_by_stoppage", "losses_by_stoppage"),
            *("first_year", "last_year", "discipline", "bout_class", "attested_by"),
        ]


class PublicTitleSerializer(serializers.ModelSerializer[Title]):
    date = serializers.CharField(source="date.isoformat")
    level = serializers.ChoiceField(TitleLevel.choices)

    class Meta:
        model = Title
        fields = ["name", "level", "discipline", "date"]


class PublicCorneredSerializer(serializers.ModelSerializer[Profile]):
    tier = NullableChoiceField(Tier.choices())

    class Meta:
        model = Profile
        fields = ["id", "name", "tier"]


class VerifiedRecordSerializer(serializers.Serializer[Any]):
    bouts = PublicBoutSerializer(many=True)
    attested = PublicBlockSerializer(many=True, help_text="Undocumented bouts that somebody vouches for.")
    titles = PublicTitleSerializer(many=True)
    cornered = PublicCorneredSerializer(many=True)


class CardImagesSerializer(serializers.Serializer[Any]):
    card = serializers.URLField(help_text="PNG, 750 × 1050.")
    back = serializers.URLField(help_text="PNG, 750 × 1050. The catalogue's cards share one design.")
    preview = serializers.URLField(help_text="JPEG, 1200 × 630.")
    print = serializers.URLField(
        help_text="PDF. Add `?copies=9` for a full sheet, and `backs=true` for both sides."
    )
    photo = serializers.URLField(allow_null=True)


class SignatureSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text=f"One of: {', '.join(SIGNATURES)}.")
    name = serializers.CharField()
    text = serializers.CharField(help_text="What it does in a bout.")
    why = serializers.CharField(help_text="What in the record earned it.")


class PublicCardSerializer(serializers.ModelSerializer[Card]):
    fighter = serializers.IntegerField(
        source="profile_id", allow_null=True, help_text="The real person shown."
    )
    revision = serializers.IntegerField(source="revision.number", allow_null=True)
    type_line = serializers.SerializerMethodField()
    text = serializers.SerializerMethodField()
    disciplines = serializers.SerializerMethodField()
    stats = serializers.SerializerMethodField()
    signature = serializers.SerializerMethodField(help_text="Only a real fighter's card has one.")
    values = serializers.SerializerMethodField(help_text="Every number and effect, as a bout reads them.")
    banned_under = serializers.SerializerMethodField(help_text="The reason, by rule set.")
    page = serializers.SerializerMethodField()
    images = serializers.SerializerMethodField()

    class Meta:
        model = Card
        fields = [
            *("id", "type", "name", "tier", "purse", "gas", "fighter", "revision", "type_line", "text"),
            *("disciplines", "stats", "signature", "values", "banned_under", "page", "images"),
        ]
        read_only_fields = fields

    def get_type_line(self, card: Card) -> str:
        return type_line(card.playable())

    def get_text(self, card: Card) -> list[str]:
        return card_text(card.playable())

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Discipline.choices())))
    def get_disciplines(self, card: Card) -> list[Discipline]:
        return list(getattr(card.playable(), "disciplines", ()))

    def get_stats(self, card: Card) -> dict[str, int] | None:
        stats: Stats | None = getattr(card.playable(), "stats", None)
        return stats._asdict() if stats else None

    @extend_schema_field(SignatureSerializer(allow_null=True))
    def get_signature(self, card: Card) -> Any:
        signature = signature_proof(card.revision)
        return SignatureSerializer(signature).data if signature else None

    def get_values(self, card: Card) -> dict[str, Any]:
        return {**card_to_json(card.playable()), "name": card.name}

    def get_banned_under(self, card: Card) -> dict[str, str]:
        return {str(rules): reason for rules, reason in bans(card.playable()).items()}

    def get_page(self, card: Card) -> str:
        return public_url(reverse("registry:card", args=[card.pk]))

    @extend_schema_field(CardImagesSerializer)
    def get_images(self, card: Card) -> dict[str, str | None]:
        routes = {"card": "card_image", "back": "card_back", "preview": "card_preview", "print": "card_print"}
        links = {
            name: public_url(reverse(f"registry:{route}", args=[card.pk])) for name, route in routes.items()
        }
        return {**links, "photo": public_url(photo) if (photo := photo_url(card)) else None}


class StatProofSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    value = serializers.IntegerField()
    from_template = serializers.IntegerField(source="template")
    from_record = serializers.IntegerField(source="record")
    from_tier = serializers.IntegerField(source="tier")
    evidence = serializers.CharField()


class CardProofSerializer(serializers.Serializer[Any]):
    tier = serializers.ChoiceField(Tier.choices())
    rule = serializers.CharField()
    earned_by = serializers.CharField(
        help_text="The title or the fighter cornered that gave the tier, if any."
    )
    stats = StatProofSerializer(many=True)
    signature = SignatureSerializer(allow_null=True)
    record = VerifiedRecordSerializer()


class BackFigureSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField()


class WinsBySerializer(serializers.Serializer[Any]):
    knockout = serializers.IntegerField(help_text="By KO or TKO.")
    submission = serializers.IntegerField()
    decision = serializers.IntegerField()
    other = serializers.IntegerField(help_text="Includes those whose method is not known.")


class BackLineSerializer(serializers.Serializer[Any]):
    result = NullableChoiceField(FightResult.choices, help_text="Null unless the line is one fight.")
    mark = serializers.CharField(help_text="The result's initial, or a record such as 12–4–0.")
    name = serializers.CharField()
    how = serializers.CharField()
    when = serializers.CharField()
    where = serializers.CharField()


class CardBackSerializer(serializers.Serializer[Any]):
    home = serializers.CharField(help_text="The gym and the country.")
    figures = BackFigureSerializer(many=True)
    wins_by = WinsBySerializer(allow_null=True, help_text="Null if no win's method is known.")
    titles = serializers.ListField(child=serializers.CharField(), help_text="The best two.")
    signature = serializers.CharField(help_text="Its name, or empty.")
    signature_why = serializers.CharField()
    heading = serializers.CharField(help_text="What the lines are.")
    lines = BackLineSerializer(
        many=True, help_text="Up to five: the latest fights and then blocks, or the fighters cornered."
    )


class CardRevisionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="revision.number")
    created_at = serializers.DateTimeField(source="revision.created_at")
    tier = serializers.ChoiceField(Tier.choices(), source="revision.tier")
    rule = serializers.CharField(source="revision.tier_rule", read_only=True)
    cause = serializers.ChoiceField(Cause.choices, source="revision.cause")
    why = serializers.CharField(source="revision.get_cause_display")
    changes = serializers.ListField(child=serializers.CharField())
    stats = serializers.SerializerMethodField(help_text="As they were. A Corner card has none.")
    signature = serializers.CharField(source="revision.signature.id", allow_null=True)

    def get_stats(self, step: RevisionWithChanges) -> dict[str, int] | None:
        return step.revision.stats._asdict() if step.revision.stat_sources else None


class RevisionQuery(serializers.Serializer[Any]):
    cause = serializers.ChoiceField(Cause.choices, required=False)


class RiseSerializer(serializers.Serializer[Any]):
    fighter = serializers.IntegerField(source="card.profile_id")
    name = serializers.CharField(source="card.name")
    card = serializers.CharField(source="card_id")
    before = NullableChoiceField(Tier.choices(), help_text="Null for a first card.")
    after = serializers.ChoiceField(Tier.choices())
    at = serializers.DateTimeField()
    fresh = serializers.BooleanField(
        source="is_fresh", help_text="A recent bout or title earned it, and not an old career."
    )
