"""A small site with one of everything, in each state that some route needs."""

from datetime import date

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from knox.models import AuthToken

from accounts.models import User
from accounts.services import mail_choices
from accounts.services.administration import issue_reset_link
from accounts.services.tokens import issue_token
from binders.following.follows import follow, gym_to_follow
from binders.print_runs.runs import print_run
from binders.services import arranging
from binders.trades.offers import offer
from bouts.games.hosted import ADAPTERS
from bouts.matchmaking import queue
from bouts.models import QueuePlace, QueueStatus
from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from campaign.daily.tries import score_ended_tries, start_try
from campaign.services.climbing import start_campaign
from common.models import AuditEntry
from decks.lab.runs import start_run
from decks.services import editing as decks
from moderation.models import Action
from moderation.services import blocking
from moderation.services.measures import take_measure
from moderation.services.reports import file_report
from moderation.subjects.players import PlayerSubject
from operations.models import SitePage
from operations.services import site_pages
from registry.guardians.links import invitation_path
from registry.imports.findings import Options
from registry.imports.tasks import work_on_import
from registry.models import AttestedBlock, Cornering, CrewApplication, Title
from registry.organisations import reviewing
from registry.organisations.consenting import consent_by_key
from registry.organisations.managing import create_organisation
from registry.organisations.rosters import ask_to_join
from registry.organisations.sheets import uploading
from registry.services import files, import_jobs
from registry.services.claims import claim_profile
from registry.services.evidence import NewEvidence, add_evidence
from registry.services.profiles import create_profile, set_photo, update_profile, withdraw_consent
from registry.services.rejecting import reject
from registry.services.submitting import submit
from registry.shows.reviewing import approve
from registry.uploads.decoding import prepare_photo
from tests.support import PASSWORD
from tests.support.bouts import beat, play_out, prompt_of, start_bout
from tests.support.children import born_ago, guardians_word
from tests.support.copies import extra_pack, pulled
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.news import store_sentence
from tests.support.organisations import carded_member, entered, verified_organisation
from tests.support.photos import plain_photo
from tests.support.registry import bout, carded_fighter, consenting_person, verified_bouts, verified_title
from tests.support.shows import Promoting
from tests.support.trades import past_first_week, pulled_ids
from tournaments.leagues import managing as leagues
from tournaments.leagues import nights, roster
from tournaments.services.guests import add_guests
from webhooks.services import managing as webhooks

CAREER = "Date,Opponent,Result\n2021-03-04,Ivo Marsh,Win\n"
_ACCOUNTS = {
    "reviewer": {"is_staff": True},
    "admin": {"is_staff": True, "is_superuser": True},
    "automaton": {"is_bot": True},
    "owner": {"email": "owner@example.org"},
    **{
        name: {}
        for name in ("player", "organiser", "opponent", "deputy", "claimant", "turned_down", "tester")
    },
    **{
        name: {}
        for name in ("manager", "other_manager", "promoter", "child", "suspended", "nuisance", "hermit")
    },
}


class FilledSite:
    """Fills the database. `users` has the accounts by name, and `ids` the ids and keys of everything else.

    Unless its name says otherwise, a thing is `owner`'s, who has also entered each of `organiser`'s events.
    """

    def __init__(self):
        self.users = {
            name: User.objects.create_user(name, password=PASSWORD, **fields)
            for name, fields in _ACCOUNTS.items()
        }
        self.users["guest"] = User.objects.create_user("guest")
        self.owner, self.reviewer = self.users["owner"], self.users["reviewer"]
        self.ids = {}
        for fill in (self._people, self._submissions, self._decks, self._bouts, self._events, self._accounts):
            fill()
        self._organisations()
        self._children()
        self._moderation()
        self._shows()
        self._binders()
        self._follows_and_queue()
        self._solo_play()
        self._trades()
        self._webhooks()
        self._league()

    def _keep(self, **things):
        self.ids |= {name: getattr(thing, "pk", thing) for name, thing in things.items()}

    def _people(self):
        reviewer = self.reviewer
        self.profile = carded_fighter(reviewer, owner=self.owner, birth_date=date(1983, 7, 19))
        set_photo(reviewer, self.profile, plain_photo())
        self.unclaimed = create_profile(reviewer, "Noor Vale")
        [verified] = verified_bouts(reviewer, self.profile, wins=1, event="Harbour Night")
        verified_bouts(reviewer, self.unclaimed, wins=1)
        doubled = create_profile(reviewer, "Ona Pell")
        double, twin = (
            submit(reviewer, doubled, bout(opponent_name=name)) for name in ("Teo Varga", "Theo Warga")
        )
        self._keep(double=double, its_twin=twin)
        claimed = consenting_person(reviewer, "Pia Lund", self.users["player"])
        rejected = claim_profile(self.users["turned_down"], claimed)
        reject(reviewer, [rejected], "No proof.")
        withdrawn = create_profile(reviewer, "Wren Halloway")
        verified_bouts(reviewer, create_profile(reviewer, "Gus Tarn"), wins=1, opponent_name=withdrawn.name)
        withdraw_consent(reviewer, withdrawn)
        self._keep(
            withdrawn=withdrawn,
            mention=withdrawn.mentions.get(),
            profile=self.profile,
            card=self.profile.fighter_card_id,
            unclaimed=self.unclaimed,
            duplicate=create_profile(reviewer, "Noor Vail"),
            verified_entry=verified,
            verified_year=verified.year,
            verified_title=verified_title(reviewer, self.profile, "regional"),
            claim=claim_profile(
                self.users["claimant"], create_profile(reviewer, "Cy Orr"), statement="Ask coach Tamsin."
            ),
            rejected_claim=rejected,
        )

    def _organisations(self):
        self.gym = verified_organisation(
            self.reviewer, self.users["manager"], "Harbour Gym", statement="Ring the federation."
        )
        self.promoter = verified_organisation(
            self.reviewer, self.users["promoter"], "Quay Nights", "promoter"
        )
        other_gym = verified_organisation(self.reviewer, self.users["other_manager"], "Hilltop Gym")
        self._keep(gym=self.gym, other_gym=other_gym, promoter=self.promoter)
        self._keep(waiting_gym=create_organisation(self.users["other_manager"], "gym", name="Valley Gym"))
        self._roster(self.gym)

    def _roster(self, gym):
        photo = prepare_photo(plain_photo())
        place = carded_member(self.reviewer, gym, "Ada Stone", photo=photo)
        unasked, consented = entered(gym, "Bea Flint"), consent_by_key(entered(gym, "Cal Slate").code)
        [candidate] = reviewing.candidates_of(gym)
        sheet = uploading.start(self.users["manager"], gym, None, "Name,Nickname\nSheet Only,Ink\n")
        sheet_photo = sheet.photos.create(source_name="x.jpg", file=files.store("photos", photo, ".jpg"))
        self._keep(
            place=place,
            own_key=place.own_key,
            member=place.profile,
            member_block=place.profile.blocks.get(),
            gym_card=place.profile.fighter_card_id,
            unasked_place=unasked,
            roster_code=unasked.code,
            consented_place=consented,
            seen=candidate.version,
            seen_place=f"{consented.pk}:{candidate.version}",
            gym_version=reviewing.version_of(gym),
            invited_place=entered(gym, same_as=self.profile, photo=photo, birth_date=None),
            asked_place=ask_to_join(self.users["player"], gym),
            typed_gym=consenting_person(self.reviewer, "Dov Marsh", gym="Harbour Boxing"),
            sheet=sheet,
            sheet_photo=sheet_photo,
        )

    def _trades(self):
        owner, opponent = self.owner, self.users["opponent"]
        past_first_week(owner, opponent)
        [spare], [theirs] = pulled_ids(owner, "cross"), pulled_ids(opponent, "pad-work")
        run = print_run(owner, self.ids["card"], 1)
        self._keep(
            spare_copy=spare,
            sent_trade=offer(owner, opponent, [spare], []),
            received_trade=offer(opponent, owner, [theirs], [spare]),
            print_run=run,
            printed_code=run.codes.get().code,
        )

    def _webhooks(self):
        """Nothing is owed to these, and the owner runs no event that they could hear of."""
        owner, url = self.owner, "https://receiver.invalid/private-channel-key"
        webhook, stopped = (webhooks.create_webhook(owner, url, ["event.finished"]) for _ in range(2))
        delivery = webhooks.send_test(owner, webhook.pk)
        for each, active in ((webhook, False), (webhook, True), (stopped, False)):
            webhooks.change_webhook(owner, each.pk, active=active)
        self._keep(webhook=webhook, stopped_webhook=stopped, delivery=delivery, webhook_secret=webhook.secret)

    def _shows(self):
        promoting = Promoting(self.users["promoter"], self.promoter)
        past, waiting, ahead = (promoting.show(f"Quay Night {n}", days) for n, days in enumerate([-9, -2, 9]))
        results = promoting.results(past, "Ash Corran,Bryn Dole,Red")
        approve(self.reviewer, results)
        self._keep(
            show=past,
            published_sheet=results,
            show_waiting=waiting,
            waiting_sheet=promoting.results(waiting, "Unapproved Winner,Cass Eyre,Red"),
            draft_sheet=promoting.draft(waiting, "Drafted Winner,Cass Eyre,Red"),
            show_ahead=ahead,
            bill=promoting.bill(ahead, "Ash Corran,Dov Farrow"),
        )

    def _binders(self):
        owner, hermit = self.owner, self.users["hermit"]
        self._keep(number_one=owner.copies.get(acquired_by="number_one"), pack=extra_pack(owner))
        [own_copy, _double, shown] = pulled(owner, "jab", "jab", self.ids["gym_card"])
        arranging.set_showcased(owner, shown.pk, True)
        arranging.add_wants(owner, ["pad-work"])
        arranging.set_public(hermit, False)
        self._keep(own_copy=own_copy, private_copy=pulled(hermit, "jab")[0], wanted_card="pad-work")

    def _follows_and_queue(self):
        follow(self.owner, self.unclaimed)
        follow(self.owner, gym_to_follow(self.ids["other_gym"]))
        queue.join(self.owner, ADAPTERS["fisto"], {}, by_page=True)
        # A place that had yet to lapse would do so in the middle of a walk, and change its answers.
        QueuePlace.objects.update(seen_at=F("seen_at") - queue.PLACE_IS_KEPT_FOR, status=QueueStatus.DROPPED)

    def _children(self):
        account = self.users["child"]
        child = consenting_person(self.reviewer, "Kit Young", account, birth_date=born_ago(12))
        rejected, waiting = (guardians_word(child, sender=account) for _ in range(2))
        reject(self.reviewer, [rejected], "Nobody answers.")
        self._keep(child=child, guardian=waiting, rejected_guardian=rejected, guardian_key=waiting.key)
        self._keep(guardian_invitation=invitation_path(child))

    def _moderation(self):
        nuisance = PlayerSubject(self.users["nuisance"])
        blocking.block(self.owner, nuisance.row)
        renaming = take_measure(self.reviewer, nuisance, Action.RENAME, "A slur.", text="renamed")
        report = file_report(None, nuisance, "Tales of abuse.", contact="witness@example.org")
        site_pages.set_texts(self.users["admin"], dict.fromkeys(SitePage.values, "Ask at the desk."))
        update_profile(self.owner, self.profile, nickname="Unreviewed Nickname")
        self._keep(nuisance=nuisance.row, measure=renaming, report=report)

    def _submissions(self):
        owner, others = (
            self.owner,
            iter([create_profile(self.reviewer, name) for name in ("Al Roe", "Bo Roe")]),
        )
        block = {
            "wins": 2,
            "first_year": 2001,
            "last_year": 2002,
            "discipline": "boxing",
            "attested_by": "Gym",
        }
        makers = {
            "entry": lambda: bout(40, opponent_name="Unverified Opponent"),
            "title": lambda: Title(name="Quay Belt", discipline="boxing", year=2016),
            "block": lambda: AttestedBlock(**block),
            "role": lambda: CrewApplication(role="cutman"),
            "cornering": lambda: Cornering(fighter=next(others)),
        }
        for noun, make in makers.items():
            rejected = submit(owner, self.profile, make())
            reject(self.reviewer, [rejected], "No proof.")
            self._keep(**{f"rejected_{noun}": rejected, noun: submit(owner, self.profile, make())})
        proofs = [
            NewEvidence(data=b"%PDF-1.4", content_type="application/pdf"),
            NewEvidence("https://example.org/licence"),
        ]
        [file, _] = add_evidence(owner, Title.objects.get(pk=self.ids["title"]), proofs)
        upload = SimpleUploadedFile("my-old-bouts.csv", CAREER.encode())
        job = import_jobs.start(owner, upload, "", Options(discipline="boxing"))
        work_on_import(job.pk)
        self._keep(evidence=file, upload=job)

    def _decks(self):
        deck = make_deck(self.owner, name="Secret Plan")
        draft = decks.create_deck(self.owner, "Draft", [self.ids["card"]])
        decks.update_deck(self.owner, draft.pk, card_ids=[self.ids["card"], "jab"])
        published = make_deck(self.owner, published=True)
        run = start_run(self.users["tester"], published.pk, bouts=100)
        self._keep(deck=deck, draft=draft, published_deck=published, testers_run=run)

    def _bouts(self):
        owner, opponent, deck = self.owner, self.users["opponent"], self.ids["deck"]

        def table(host, **request):
            return lobby.open_table(host, read_table_request(request))

        live, private = start_bout(owner, opponent, deck=deck), table(owner, listed=False)
        prompt = prompt_of(live, owner)
        self._keep(
            bout=live,
            seed=live.seed,
            prompt=prompt["id"],
            action=prompt["default"],
            choice_form={"prompt": prompt["id"]}
            | {key: value for key, value in prompt["default"].items() if value},
            finished_bout=beat(owner, opponent, deck=deck),
            challenge=table(opponent, opponents=["owner"]),
            open_table=table(opponent),
            private_table=private,
            invite=private.invite,
        )

    def _solo_play(self):
        start_campaign(self.owner, self.ids["card"])
        daily = play_out(start_try(self.owner))
        score_ended_tries()
        self._keep(today=daily.terms["day"], daily_bout=daily, daily_seed=daily.seed)

    def _events(self):
        def desk(guests=3, **settings):
            settings = {"format": "swiss", "rounds": 1, "cut": 2} | settings
            return Desk(self.users["organiser"], guests, accounts=[self.owner], **settings)

        ahead, door = desk(start=False, mode="online", cap=3), desk(guests=1, start=False)
        ahead.do("appoint", username="deputy")
        door.do("open-check-in")
        closed = Desk(self.users["organiser"], start=False, by_invitation=True)
        closed.do("invite", usernames=["owner"])
        drafted, playing, played = desk(guests=1), desk(), desk(guests=1)
        playing.do("publish")
        played.do("publish")
        played.favourites_win()
        [own, other] = playing.read("matches")
        playing.do(f"matches/{other['id']}/result", winner=other["sides"][0]["entry"])
        self._keep(
            event_ahead=ahead.id,
            entrant_ahead=ahead.entry("owner"),
            guest_ahead=ahead.entry("P1"),
            guest_waiting=ahead.entry("P3"),
            guest_key=ahead.entry("P1").key,
            event_at_check_in=door.id,
            entrant_at_check_in=door.entry("owner"),
            event_by_invitation=closed.id,
            event_drafted=drafted.id,
            entrant_drafted=drafted.entry("owner"),
            guest_drafted=drafted.entry("P1"),
            event=playing.id,
            entrant=playing.entry("owner"),
            match=own["id"],
            decided_match=other["id"],
            loser=other["sides"][1]["entry"],
            take_back=playing.post("take-back", confirm="preview").json()["fields"]["confirm"][0],
            event_at_cut=played.id,
        )
        late = desk(guests=1, automatic=True)
        late.do("guests", text="Latecomer")
        self._keep(event_with_latecomer=late.id, latecomer=late.entry("Latecomer"))

    def _league(self):
        organiser = self.users["organiser"]
        first = Desk(organiser, 1, accounts=[self.owner])
        first.favourites_win()
        league = leagues.create(organiser, {"name": "Quay League", "first_night": first.id})
        leagues.appoint(organiser, league.pk, "deputy")
        night = nights.add_night(organiser, league.pk)
        for entry in add_guests(organiser, night.pk, "Stray\nDouble").added:
            entry.delete()
        own, guest, stray, double = league.members.all()
        roster.merge(organiser, league.pk, double.pk, guest.pk)
        self._keep(league=league, league_night=night, league_guest=guest, league_key=guest.key)
        self._keep(league_owner=own, league_stray=stray, league_double=double)

    def _accounts(self):
        for user in self.users.values():
            store_sentence(user, "A word in your ear." if user == self.owner else "Welcome.", "/play/")
        EmailAddress.objects.create(user=self.owner, email=self.owner.email, primary=True)
        mail_choices.choose(self.owner, {"card": True})
        token = AuthToken.objects.filter(user=self.owner).first()
        address = EmailAddress.objects.create(user=self.users["deputy"], email="deputy@example.org")
        issue_token(self.users["automaton"], "Sparring", ["play"])
        self._keep(
            user=self.owner,
            bot_account=self.users["automaton"],
            reviewer=self.reviewer,
            user_type=ContentType.objects.get_for_model(User),
            notification=self.owner.notifications.first(),
            stop_key=mail_choices.stop_key(self.owner),
            email_key=EmailConfirmationHMAC(address).key,
            reset_key=issue_reset_link(self.users["admin"], self.users["opponent"]).split("/")[-2],
            token_id=token.token_key,
            audit_entry=AuditEntry.objects.first(),
        )
