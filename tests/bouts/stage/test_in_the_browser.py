import json
import statistics

import pytest
from playwright.sync_api import expect

from bouts.live import advancing
from bouts.services import play
from tests.bouts.stage.recorded_cues import every_passage
from tests.support.bouts import prompt_of, start_bout
from tests.support.browser import PHONE

pytestmark = pytest.mark.slow

# Lets the test stop the stage's clock, and counts the sounds that are made and what the stage announces.
WATCH = """{
    window.heard = { contexts: 0, sounds: 0, blows: 0, done: [] };
    window.stageTime = 0;
    performance.now = () => window.stageTime;
    window.AudioContext = class extends AudioContext { constructor() { super(); heard.contexts += 1; } };
    window.OscillatorNode = class extends OscillatorNode {
        start(at) { super.start(at); heard.sounds += 1; }
    };
    document.addEventListener("stage:blow", () => { heard.blows += 1; });
    document.addEventListener("stage:done", ({ detail }) => heard.done.push(detail.skipped));
}"""
PICTURE = "document.querySelector('#stage canvas').toDataURL()"

# Acts each passage, and returns how long it took and what was wrong with it.
REHEARSE = """async (passages) => {
    const { sceneOf } = await import("/static/js/stage/acts.js");
    const { distance } = await import("/static/js/stage/skeleton.js");
    const cast = JSON.parse(document.getElementById("cast").textContent);
    const repertoire = await (await fetch(cast.repertoire)).json();
    return passages.map(([cues, start]) => {
        const scene = sceneOf(repertoire, cast, start, cues);
        const faults = [];
        for (let time = 0; time < scene.now; time += 97) {
            const { fighters, officials } = scene.frameAt(time);
            const joints = [...fighters, ...Object.values(officials)].flatMap((pose) => pose.joints);
            const isAboveTheFloor = joints.every(([x, y]) => Number.isFinite(x) && y < 108);
            if (!isAboveTheFloor) faults.push(`a stray joint at ${time}`);
        }
        for (const { at, start } of scene.effects.filter(({ kind }) => kind === "burst")) {
            const gap = ({ joints }) => Math.min(...joints.map((joint) => distance(joint, at)));
            const widest = Math.max(...scene.frameAt(start).fighters.map(gap));
            if (widest > 20) faults.push(`a gap of ${widest} at ${start}`);
        }
        return { ms: scene.now, place: scene.place, faults };
    });
}"""


def watched(visit, server, bout, username=None):
    page = visit(server.url, username, viewport=PHONE)
    page.emulate_media(reduced_motion="no-preference")
    page.add_init_script(WATCH)
    page.goto(bout.get_absolute_url())
    expect(page.locator("#stage").get_by_role("button", name="Sound")).to_be_visible()
    return page


def exchange(bout, *users):
    for user in users:
        play.choose(user, bout.pk, prompt_of(bout, user)["id"], {"attack": "basic-strike"})
    advancing.advance(bout.pk)


def conditions_at(status):
    return [f"{seat['condition']}/{seat['max_condition']}" for seat in status.data["seats"]]


def test_the_stage_plays_can_be_skipped_and_is_silent_and_still_as_asked(
    visit, front_server, worker, player, rival
):
    bout = start_bout(player, rival, deck="boxing", clock_seconds=600)
    page = watched(visit, front_server, bout, "player")
    box, skip = page.locator("#stage-box"), page.get_by_role("button", name="Skip")
    expect(box).to_have_attribute("data-acting", "walk-in")
    skip.click()
    expect(skip).to_be_hidden()

    # An exchange plays while the next hand is already there to be used.
    exchange(bout, player, rival)
    expect(box).to_have_attribute("data-acting", "exchange")
    expect(page.locator("form[data-prompt=r1-e2]:not([inert])")).to_be_visible()
    # Until the blows have landed, the scoreboard and the commentary do not tell of them.
    conditions, call = page.locator(".condition > b"), page.locator(".call")
    before, after = (conditions_at(status) for status in bout.events.filter(kind="status"))
    assert before != after
    expect(conditions).to_have_text(before)
    expect(call).to_have_css("opacity", "0")
    expect(page.locator(".grade:visible")).to_have_count(0)
    expect(page.locator("#announcer")).to_contain_text(call.text_content().strip())
    at_first = page.evaluate(PICTURE)
    page.evaluate("stageTime += 300")
    page.wait_for_function(f"(before) => {PICTURE} !== before", arg=at_first)
    page.evaluate("stageTime += 2000")
    expect(skip).to_be_hidden()
    expect(conditions).to_have_text(after)
    expect(call).to_have_css("opacity", "1")
    expect(page.locator(".grade:visible")).to_have_count(2)
    landed = sum(event.data["grade"] != "miss" for event in bout.events.filter(kind="attack"))
    assert page.evaluate("heard") == {"contexts": 0, "sounds": 0, "blows": landed, "done": [True, False]}

    page.get_by_role("button", name="Sound").click()
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("heard.sounds")
    page.get_by_role("button", name="Sound").click()
    sounds = page.evaluate("heard.sounds")

    # A concession is acted without the last exchange being acted again, and Escape skips it.
    other = watched(visit, front_server, bout)
    other.emulate_media(reduced_motion="reduce")
    expect(other.locator("#stage-box[data-acting]")).to_have_count(0)
    before = other.evaluate(PICTURE)
    play.concede(rival, bout.pk)
    advancing.advance(bout.pk)
    expect(box).to_have_attribute("data-acting", "ending")
    page.evaluate("stageTime += 1500")
    page.wait_for_function("new Promise(requestAnimationFrame)")
    expect(page.locator(".verdict")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.locator(".verdict")).to_be_visible()
    assert page.evaluate("heard") == {
        "contexts": 1,
        "sounds": sounds,
        "blows": landed,
        "done": [True, False, True],
    }

    # With reduced motion there is only the last picture.
    expect(other.locator(".verdict")).to_be_visible()
    assert other.evaluate(PICTURE) != before
    assert other.evaluate("heard.done") == []

    # A replay acts each step on the same stage, and reads it out.
    page.get_by_role("link", name="Replay").click()
    expect(box).to_have_attribute("data-acting", "walk-in")
    page.get_by_role("link", name="Next").click()
    expect(box).to_have_attribute("data-acting", "ending")
    expect(page.locator("#announcer")).to_contain_text("towel")
    expect(page.locator(".verdict")).to_have_css("opacity", "0")
    skip.click()
    expect(page.locator(".verdict")).to_have_css("opacity", "1")
    expect(conditions).to_have_text(after)


def test_every_recorded_passage_is_acted_to_where_it_ended_and_its_blows_make_contact(
    visit, front_server, worker, player, rival
):
    bout = start_bout(player, rival, game="fightcard")
    page = visit(front_server.url, path=bout.get_absolute_url())
    passages = [(cues, start) for _, cues, start in every_passage()]

    acted = page.evaluate(f"(json) => ({REHEARSE})(JSON.parse(json))", json.dumps(passages))

    faults = [
        (cues, scene["faults"]) for (cues, _), scene in zip(passages, acted, strict=True) if scene["faults"]
    ]
    assert not faults, json.dumps(faults[:4])
    exchanges = []
    for (cues, _), scene in zip(passages, acted, strict=True):
        if cues[-1]["do"] == "settle":
            assert scene["place"] == cues[-1]["to"]
            exchanges.append(scene["ms"])
    assert 1400 < statistics.median(exchanges) < 2200
