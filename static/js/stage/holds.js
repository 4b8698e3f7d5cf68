// Acts clinches, takedowns, throws, scrambles and submissions, and the ways from one place to another.

import { fall, forceOf, impact, label, lands, leaveOnTheFloor, sayWhyNot, thud } from "./blows.js";
import { SHOTS, blendedFrame, onTop, sideOf } from "./scene.js";
import {
  ARM, FAR_ARM, HEAD, NECK, WEAPONS, between, distance, leaning, mirrored, moved, reaching,
} from "./skeleton.js";

// Takes the fighters to a place, or back to their rest in the one that they are in.
export function goTo(scene, place, ms = 260) {
  const wasOnTop = scene.top;
  const isGround = [0, 1].some((seat) => place === onTop(seat));
  if (wasOnTop >= 0 && place !== scene.place) {
    const kneeling = [0, 1].map((seat) => scene.pose("kneeling", seat, -34));
    scene.move(240, isGround ? scene.tangle("scramble", 1 - wasOnTop) : scene.pair(0, ...kneeling));
  } else if (!isGround && scene.floored.size) {
    const rising = (name, other) => [0, 1].map((seat) => scene.pose(scene.floored.has(seat) ? name : other, seat, -34));
    scene.move(200, scene.pair(0, ...rising("sitting", "kneeling")));
    scene.move(170, scene.pair(0, ...rising("kneeling", "stand")));
  } else if (scene.place === "corners") {
    scene.move(260, { fighters: [0, 1].map((seat) => scene.pose("stride", seat, -90)), officials: {}, stools: 0 });
  }
  scene.floored.clear();
  scene.rest(ms, place);
}

// Returns the name of the hold as it is done from where this seat is, and how it is staged.
function holdFor(scene, { seat, pose }) {
  const { holds } = scene.repertoire;
  let name = pose;
  if (scene.top === seat) name = holds[pose].above ?? (holds[pose].ground ? pose : "mount");
  else if (scene.top >= 0) name = holds[pose].below ?? (holds[pose].ground ? pose : "open-guard");
  else if (pose === "stand-up") name = "clinch";
  return { name, ...holds[name] };
}

function framed(scene, seat, hold) {
  const tangle = scene.tangle(hold.name, seat, hold);
  const top = Math.min(...tangle.fighters.flatMap(({ joints }) => joints.map(([, y]) => y)));
  const shot = hold.throws ? SHOTS.tall : top > 32 ? SHOTS.ground : SHOTS.close;
  return { ...scene.last, ...tangle, shot };
}

function closeIn(scene, { seat }, hold) {
  if (scene.top >= 0) return scene.hold(60);
  const other = scene.place === "clinch" ? scene.last.fighters[1 - seat] : scene.stance(1 - seat, -34);
  scene.move(200, scene.pair(seat, scene.pose(hold.low ? "level-change" : "grip", seat, -26), other));
  scene.sound("swish", 0.6);
}

function shrugOff(scene, cue, hold) {
  const { seat } = cue;
  const other = 1 - seat;
  const isStopped = cue.result === "stopped";
  if (scene.top >= 0) scene.move(240, blendedFrame(scene.last, framed(scene, seat, hold), 0.35));
  else if (hold.low && isStopped) scene.move(190, scene.tangle("sprawl", other), "gathering");
  else if (isStopped) {
    scene.move(170, scene.pair(other, scene.pose("judo", other, -30), scene.pose("lean-back", seat, -22)));
  } else {
    const lunge = leaning(scene.pose(hold.low ? "level-change" : "grip", seat, -10), 0.2);
    scene.move(190, scene.pair(seat, lunge, scene.pose("footwork", other, -72)), "slowing");
  }
  sayWhyNot(scene, cue, "stopped");
  scene.sound(isStopped ? "block" : "swish");
  scene.hold(200);
}

function throwDown(scene, cue, hold) {
  const { seat } = cue;
  const [other, side] = [1 - seat, sideOf(seat)];
  const goesOver = hold.reversed || hold.name === "suplex";
  // To go over the top and still land on their own side, they are first swung round to the thrower's.
  const swungRound = (frame) => (goesOver ? { ...frame, fighters: frame.fighters.map(mirrored) } : frame);
  if (goesOver) {
    const lifted = moved(leaning(scene.pose("hit-body", other, 4), 0.3), 0, -20);
    const lifting = hold.reversed ? scene.pose("ducking", other, -8) : scene.pose("lean-back", seat, -12);
    scene.move(230, swungRound({ ...scene.pair(seat, lifting, lifted), shot: SHOTS.tall }));
  }
  scene.move(goesOver ? 210 : 230, swungRound(framed(scene, seat, hold)), goesOver ? "steady" : "smooth");
  scene.hold(goesOver ? 50 : 90);
  const down = scene.pose("down", other, -30);
  const chest = [down.joints[NECK][0] - side * 12, 86];
  const over = reaching(leaning(scene.pose("kneeling", seat, 2), 0.55), ARM, chest);
  scene.move(170, scene.pair(seat, over, down), "gathering");
  thud(scene, other, forceOf(cue) + 0.3);
  impact(scene, cue, chest, "slam");
  scene.hold(90);
  if (cue.down) leaveOnTheFloor(scene, other);
}

// Shows a hold being put on, which hurts where it grips.
function putOn(scene, cue, frame) {
  scene.move(300, frame);
  const hand = frame.fighters[cue.seat].joints[WEAPONS.hand.tip];
  const [gripped] = frame.fighters[1 - cue.seat].joints.toSorted((a, b) => distance(a, hand) - distance(b, hand));
  if (cue.damage) impact(scene, cue, between(hand, gripped, 0.5), "block");
  else scene.sound("block", 0.7);
}

function collapse(scene, seat, hold) {
  if (hold.ground) leaveOnTheFloor(scene, seat);
  else fall(scene, [seat], scene.stance(1 - seat));
}

export function grapple(scene, cue) {
  const hold = holdFor(scene, cue);
  closeIn(scene, cue, hold);
  if (!lands(cue)) return shrugOff(scene, cue, hold);
  if (hold.throws && (cue.result === "clean" || cue.to || cue.down)) return throwDown(scene, cue, hold);
  // A throw that only half comes off gets as far as its grip.
  putOn(scene, cue, framed(scene, cue.seat, hold.throws ? { name: hold.low ? "single-leg" : "clinch" } : hold));
  scene.hold(170);
  if (cue.down) collapse(scene, 1 - cue.seat, hold);
}

export function submission(scene, cue) {
  const hold = holdFor(scene, cue);
  const other = 1 - cue.seat;
  closeIn(scene, cue, hold);
  if (!lands(cue)) return shrugOff(scene, cue, hold);
  const frame = framed(scene, cue.seat, hold);
  putOn(scene, cue, frame);
  const strained = frame.fighters.map((pose, seat) => leaning(pose, seat === other ? -0.05 : -0.11));
  for (let pull = cue.result === "clean" ? 2 : 1; pull > 0; pull -= 1) {
    scene.show("strain", 260, { at: frame.fighters[other].joints[HEAD] });
    scene.move(140, { fighters: strained });
    scene.move(110, frame);
  }
  if (cue.down) collapse(scene, other, hold);
  if (!cue.tap) return;
  label(scene, cue.seat, scene.words.tap, "clean", 1000);
  scene.show("bulbs", 1200);
  scene.sound("crowd");
  const [x, y] = strained[other].joints[FAR_ARM + 2];
  for (const lift of [16, 0, 16, 0, 16, 0]) {
    scene.move(110, { fighters: strained.with(other, reaching(strained[other], FAR_ARM, [x, y - lift])) });
    if (!lift) scene.sound("block", 0.6);
  }
  leaveOnTheFloor(scene, other);
}
