// Turns cues into a scene. docs/developing/stage.md says what each cue holds.

import { strike } from "./blows.js";
import * as ceremony from "./ceremony.js";
import { goTo, grapple, submission } from "./holds.js";
import { RANGE, Scene } from "./scene.js";
import { leaning } from "./skeleton.js";

// After an attack they go where it left them, unless it finished one of them or a counter is on its way.
const attack = (act) => (scene, cue, next) => {
  if (cue.counter) scene.show("call", 750, { text: scene.words.counter, seat: cue.seat, isGood: true });
  const earlier = scene.effects.length;
  act(scene, cue);
  if (!next?.counter) {
    // The attack's outcome is out once its last blow has landed, or its last word has been shown.
    const start = scene.effects.slice(earlier).findLast(({ kind }) => ["label", "blow"].includes(kind))?.start;
    scene.show("outcome", 0, { start: start ?? scene.now, detail: { seat: cue.counter ? 1 - cue.seat : cue.seat } });
  }
  if (!cue.down && !cue.tap && !next?.counter) goTo(scene, cue.to ?? scene.place);
};

// Nobody attacks: each shows their guard, or else just shifts their weight.
function circle(scene, { poses }) {
  const fighters = scene.last.fighters.map((pose, seat) => {
    if (scene.place !== "standing") return leaning(pose, seat === scene.top || scene.top < 0 ? 0.12 : 0.2);
    return poses[seat] ? scene.pose(poses[seat], seat, -RANGE - 6) : scene.stance(seat, -RANGE - 9);
  });
  scene.move(300, { fighters });
  scene.hold(poses.some(Boolean) ? 320 : 40);
  scene.rest(300);
}

const ACTS = {
  strike: attack(strike),
  grapple: attack(grapple),
  submission: attack(submission),
  circle,
  settle: (scene, { to }) => to !== scene.place && goTo(scene, to),
  count: ceremony.count,
  break: ceremony.breakThemUp,
  flourish: ceremony.flourish,
  "walk-in": ceremony.walkIn,
  round: ceremony.round,
  bell: ceremony.bell,
  corner: ceremony.corner,
  doctor: ceremony.doctor,
  "count-out": ceremony.countOut,
  "wave-off": ceremony.waveOff,
  towel: ceremony.towel,
  "walk-out": ceremony.walkOut,
  scorecards: ceremony.scorecards,
  verdict: ceremony.verdict,
};

export function sceneOf(repertoire, cast, place, cues) {
  const scene = new Scene(repertoire, cast, place);
  cues.forEach((cue, index) => {
    const act = () => ACTS[cue.do](scene, cue, cues[index + 1]);
    if (cue.ms) scene.within(cue.ms, act);
    else act();
  });
  return scene;
}
