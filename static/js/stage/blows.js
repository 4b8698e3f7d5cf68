// Acts strikes, on the feet, in the clinch and on the ground, and what any blow does to the fighter who takes it.

import { RANGE, SHOTS, sideOf } from "./scene.js";
import { ARM, FAR_LEG, HEAD, HIP, NECK, WEAPONS } from "./skeleton.js";
import { aimed, between, blended, clamp, leaning, moved, reaching, turnedRound, withHipAt } from "./skeleton.js";

// A blow of this much damage is drawn as hard as any.
const HEAVIEST = 26;

export const lands = (cue) => cue.result === "clean" || cue.result === "partial";
export const forceOf = (cue) =>
  cue.down ? 1.3 : cue.result === "clean" ? clamp(0.55 + (cue.damage ?? 0) / (2 * HEAVIEST), 0, 1.05) : 0.35;

// Returns the spot on a figure at which a blow from `side` is aimed.
function targetOn({ joints }, zone, side) {
  const [[x, y], depth] = {
    head: [joints[HEAD], 4],
    legs: [between(joints[HIP], joints[FAR_LEG], 0.8), 3],
  }[zone] ?? [between(joints[HIP], joints[NECK], 0.42), 6];
  return [x - side * depth, y];
}

// Returns the spot at which a guard meets a blow: on whatever is foremost at about that height.
function guardOn({ joints }, [x, y], side) {
  const inTheWay = joints.filter((joint) => Math.abs(joint[1] - y) < 15).map((joint) => joint[0] * side - 4);
  return [Math.min(x * side, ...inTheWay) * side, y];
}

// Shows a word or a number on a fighter's side of the picture, clear of both figures.
export function label(scene, seat, text, style, ms = 620) {
  const { width, height } = scene.last.shot;
  scene.show("label", ms, { at: [-sideOf(seat) * width * 0.43, Math.max(128 - height, 14) + 8], text, style });
}

// Says what became of an attack that did not land: on the side of whoever stopped it, or else of who missed.
export const sayWhyNot = (scene, { seat, result }, word) =>
  result === "miss" ? label(scene, seat, scene.words.miss, "miss") : label(scene, 1 - seat, scene.words[word], "guard");

// Marks the moment at which a blow arrives, and freezes it briefly, which is what gives it weight.
export function impact(scene, cue, at, sound = "hit") {
  const [force, victim] = [forceOf(cue), 1 - cue.seat];
  scene.show("burst", 240, { at, force });
  scene.show("spray", 420, { at, force, side: sideOf(cue.seat), isCut: cue.cut });
  scene.show("shake", 260, { force });
  scene.show("blow", 0, { detail: { seat: victim, damage: cue.damage ?? 0 } });
  if (cue.damage) label(scene, victim, cue.damage, cue.result, 760);
  if (cue.cut) scene.show("call", 700, { text: scene.words.cut, seat: victim });
  scene.sound(sound, force);
  if (cue.down) {
    scene.show("bulbs", 1200);
    scene.sound("crowd");
  }
  scene.hold(cue.down ? 190 : 40 + 60 * force);
}

// Puts a fighter who is on their feet on their back, while the other takes the pose `watching`.
export function fall(scene, seats, watching) {
  const each = (name, forward) =>
    [0, 1].map((seat) => (seats.includes(seat) ? scene.pose(name, seat, forward) : watching));
  const shot = seats.length > 1 ? SHOTS.wide : { ...SHOTS.standing, width: 225, x: -sideOf(seats[0]) * 32 };
  scene.move(200, { fighters: each("falling", -RANGE - 20), shot }, "steady");
  scene.move(150, { fighters: each("down", -RANGE - 28) }, "gathering");
  for (const seat of seats) thud(scene, seat, 1);
  const bounce = each("down", -RANGE - 31).map((pose, seat) =>
    seats.includes(seat) ? blended(pose, scene.pose("falling", seat, -RANGE - 31), 0.14) : pose,
  );
  scene.move(90, { fighters: bounce }, "slowing");
  scene.move(130, { fighters: each("down", -RANGE - 33) }, "gathering");
  scene.place = "standing";
}

export function thud(scene, seat, force) {
  scene.show("dust", 480, { x: scene.last.fighters[seat].joints[NECK][0], force });
  scene.show("shake", 260, { force });
  scene.sound("slam", force);
  scene.floored.add(seat);
}

function refused(scene, cue, at, isBlocked) {
  if (isBlocked) scene.show("parry", 260, { at, side: sideOf(cue.seat) });
  sayWhyNot(scene, cue, isBlocked ? "blocked" : "dodged");
  scene.sound(isBlocked ? "block" : "swish");
  scene.hold(isBlocked ? 70 : 40);
}

function strikeOnTheFeet(scene, cue) {
  const { seat, zone } = cue;
  const [other, side] = [1 - seat, sideOf(seat)];
  const move = scene.repertoire.strikes[cue.pose];
  const weapon = WEAPONS[move.with];
  const isStopped = cue.result === "stopped";
  const rest = scene.restIn(scene.place).fighters;
  const range = rest[other].joints[HIP][0] * side;

  // The other fighter holds the guard that they chose, even if it is in the wrong place.
  const guards = scene.repertoire.guards;
  const guardName = cue.guard in guards ? cue.guard : isStopped ? "body-guard" : null;
  const evades = isStopped ? guards[guardName].evades : cue.result === "miss";
  let waiting = cue.counter ? blended(scene.last.fighters[other], rest[other], 0.6) : rest[other];
  if (guardName && !guards[guardName].evades) waiting = scene.pose(guardName, other, -range);
  if (move.with === "knee" && zone === "head" && cue.pose !== "flying-knee" && lands(cue)) {
    waiting = scene.pose("ducking", other, -range - 8);
  }
  let at = targetOn(waiting, zone, side);
  let meeting = waiting;
  if (evades) {
    const chosen = isStopped && (zone === "head" || guardName === "footwork") ? guardName : null;
    const dodge = chosen ?? (zone === "head" ? "lean-back" : "footwork");
    meeting = scene.pose(dodge, other, -range - guards[dodge].back);
  } else if (isStopped) at = guardOn(waiting, at, side);

  const blow = aimed(moved(scene.pose(cue.pose, seat), 0, zone === "head" ? -(move.leap ?? 0) : 0), weapon, at, side);
  const [from, to] = [rest[seat], blow].map((pose) => pose.joints[HIP][0]);
  let windUp = moved(leaning(rest[seat], -0.16), -side * 4);
  if (move.after) windUp = withHipAt(scene.pose(move.after, seat), from + (to - from) * 0.45);
  if (move.spins) windUp = turnedRound(scene.stance(seat, (from + (to - from) * 0.5) * side));
  const isQuick = cue.counter || (!move.after && !move.spins);
  const ready = scene.pair(seat, windUp, blended(scene.last.fighters[other], waiting, 0.7));
  scene.move(isQuick ? 180 : 250, move.leap ? { ...ready, shot: SHOTS.tall } : ready);
  scene.show("trail", 230, { seat, joint: weapon.tip, until: 105 });
  scene.move(105, scene.pair(seat, blow, meeting), "gathering");

  if (!lands(cue)) {
    refused(scene, cue, at, !evades);
    const [carried, given] = evades ? [moved(blow, side * 5), meeting] : [blow, moved(meeting, side * 4)];
    return scene.move(120, scene.pair(seat, carried, given), "slowing");
  }
  impact(scene, cue, blow.joints[weapon.tip].with(0, at[0]));
  const force = Math.min(forceOf(cue), 1);
  const hurt = scene.pose(`hit-${zone === "grappling" ? "body" : zone}`, other, 0);
  const driven = waiting.joints[HIP][0] + side * (zone === "body" ? 27 : 17) * force;
  const rocked = blended(waiting, withHipAt(hurt, driven), Math.min(1, 0.25 + force));
  scene.move(cue.down ? 130 : 190, scene.pair(seat, moved(blow, side * 3 * force), rocked), "slowing");
  if (cue.down) fall(scene, [other], scene.stance(seat, -RANGE + 12));
}

function strikeOnTheGround(scene, cue) {
  const { seat, zone } = cue;
  const [other, side, top] = [1 - seat, sideOf(seat), scene.top];
  const posed = (name) => scene.tangle(name, top, { centredAs: "ground" });
  const base = posed("ground");
  const both = (own, theirs) => ({ ...base, fighters: seat ? [theirs, own] : [own, theirs] });
  const waiting = posed(cue.result === "stopped" ? "ground-cover" : "ground").fighters[other];
  const { joints } = waiting;
  const spot = zone === "head" ? joints[HEAD] : between(joints[HIP], joints[NECK], 0.6);
  const short = lands(cue) ? 7 : 17;
  const at = seat === top ? [spot[0] - side * 2, spot[1] - short] : [spot[0] - side * short, spot[1] + 2];
  const own = base.fighters[seat];
  const isKick = seat !== top && ["foot", "knee"].includes(scene.repertoire.strikes[cue.pose].with);

  let [windUp, blow] = [reaching(own, ARM, moved(own, -side * 12, -12).joints[ARM]), null];
  if (seat === top) {
    windUp = posed("ground-strike").fighters[seat];
    blow = reaching(leaning(own, zone === "head" ? 0.62 : 0.3), ARM, at);
  } else if (isKick) blow = aimed(scene.pose("upkick", seat), WEAPONS.foot, at, side);
  else blow = reaching(leaning(own, zone === "head" ? 0.75 : 0.35), ARM, at);
  scene.move(210, both(windUp, waiting));
  scene.show("trail", 220, { seat, joint: isKick ? WEAPONS.foot.tip : WEAPONS.hand.tip, until: 100 });
  scene.move(100, both(blow, waiting), "gathering");
  if (!lands(cue)) {
    refused(scene, cue, at, cue.result === "stopped");
    return scene.hold(100);
  }
  impact(scene, cue, at);
  const hurt = posed("ground-hurt").fighters[other];
  scene.move(160, both(blow, blended(waiting, hurt, Math.min(forceOf(cue), 1))), "slowing");
  if (cue.down) leaveOnTheFloor(scene, other);
}

// Parts two fighters on the ground, of whom only one gets up.
export function leaveOnTheFloor(scene, seat) {
  const [down, other] = [scene.pose("down", seat, -RANGE - 10), 1 - seat];
  const shot = { ...SHOTS.standing, x: -sideOf(seat) * 14 };
  scene.move(300, { ...scene.pair(other, scene.pose("kneeling", other, -RANGE + 20), down), shot });
  scene.move(220, scene.pair(other, scene.stance(other, -RANGE - 8), down));
  scene.floored.add(seat);
  scene.place = "standing";
}

export const strike = (scene, cue) => (scene.top < 0 ? strikeOnTheFeet : strikeOnTheGround)(scene, cue);
