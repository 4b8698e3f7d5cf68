"""Identical entries and namesakes cost little each, and only the first few are listed beside one another."""

import json

import pytest
from django.core.management import call_command

from benchmarks.content import copies
from registry.imports.planning.people import MOST_OFFERED
from registry.matching.opponent_entries import same_bouts
from registry.models import AttestedBlock, Profile, RecordEntry
from registry.review.flags import flags_of
from tests.registry.imports.helpers import BOXING, with_ids
from tests.registry.samples import block
from tests.support.memory_cap import memory_cap


@pytest.mark.slow
def test_the_dossier_of_500_identical_entries_shows_five_of_them_beside_each(db):
    with copies.dossier(500) as open_page, memory_cap(100):
        page = open_page()
    assert len(page) < 3_000_000
    # Each of the page's 200 has 499 copies, and 500 that the opponent tells.
    assert page.count("There are 494 more like this.") == page.count("There are 495 more like this.") == 200


def test_2000_identical_entries_are_each_joined_to_one_of_the_opponents_2000():
    ours, theirs = (
        [RecordEntry(pk=2 * n + fighter, fighter_id=fighter, year=2020, result=result) for n in range(2000)]
        for fighter, result in ((1, "win"), (2, "loss"))
    )
    with memory_cap(50):
        assert same_bouts(dict.fromkeys(ours, theirs)) == list(zip(ours, theirs, strict=True))


def test_a_block_is_flagged_for_five_that_it_overlaps_and_the_rest_are_counted(db):
    ada, blocks = Profile.objects.create(name="Ada Quill"), [block() for _ in range(9)]
    for each in blocks:
        each.profile = ada
    flags = flags_of(AttestedBlock.objects.bulk_create(blocks))[blocks[0]]
    assert [flag.text for flag in flags[5:]] == ["There are 3 more like this."]


@pytest.mark.slow
def test_the_preview_of_3000_namesakes_offers_a_few_profiles_for_each(db):
    with copies.namesakes(3000) as preview, memory_cap(200):
        questions = json.loads(preview())["questions"]
    assert {len(question["choices"]) for question in questions} == {MOST_OFFERED + 1}
    assert "2975 more are not listed" in questions[0]["text"]


def test_among_many_namesakes_a_shared_bout_is_found_and_any_profile_is_an_answer(db, tmp_path):
    file = tmp_path / "results.csv"
    file.write_text(with_ids("2000-04-09,Ada Quill,a,Tam Ostler,t,W", "2019-05-03,Ada Quill,b,Rui Pardo,r,W"))
    with copies.namesakes(100):
        *_, unlisted, last = Profile.objects.order_by("pk")
    call_command("import_records", file, *BOXING, "--answer", f"person:b={unlisted.pk}")
    assert RecordEntry.objects.get(year=2019).fighter == unlisted
    assert last.refs.filter(ref="a").exists()
