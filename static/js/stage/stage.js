// Runs the stage: reads the cues that each update brings, and plays them or goes straight to how they end.
//
// It never holds anything up. New cues take over from any that are still playing, and a page that nobody can see, or
// whose reader has asked for less motion, is only shown the last frame. While it plays, the stage's box has the
// attribute data-acting, and the document hears
//   stage:start    with that attribute's value as `kind`;
//   stage:blow     as each blow lands, with the seat that took it and the damage;
//   stage:outcome  when it is plain how an attack went, with the seat that made it;
//   stage:done     at the end, with `skipped` if somebody cut it short.

import { sceneOf } from "./acts.js";
import { drawPicture } from "./picture.js";
import { puppetsOf } from "./puppet.js";
import { blendedFrame } from "./scene.js";
import { dipped } from "./skeleton.js";
import * as sound from "./sound.js";

const TAKE_OVER_MS = 150;
// They bounce on their toes for a while, but nothing should move for long beside a hand that is being read.
const BOUNCE_MS = 4500;
const SHARPEST = 2;
const KINDS = { verdict: "ending", "walk-in": "walk-in", corner: "corner" };

const stage = document.getElementById("stage");
const canvas = stage.querySelector("canvas");
const skipButton = stage.querySelector(".stage-skip");
const soundButton = stage.querySelector(".stage-sound");
const cast = JSON.parse(document.getElementById("cast").textContent);
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`stage:${name}`, { detail }));
const fetched = async (address) => (await fetch(address)).json();
const scriptOnThePage = () => JSON.parse(document.getElementById("cues").dataset.cues);

// An update may come while the figures are being fetched, and only the page's own script is sure to say where they are.
const firstScript = scriptOnThePage();
const [repertoire, ...figures] = await Promise.all(
  [cast.repertoire, ...cast.fighters.map((fighter) => fighter.puppet)].map(fetched),
);
const puppets = puppetsOf(figures, repertoire);

let script = null;
let scene = null;
let time = 0;
let startedAt = 0;
let shown = null;
let takenOverFrom = null;
let request = 0;

const isActing = () => "acting" in stage.parentElement.dataset;
const lastMoment = () => scene.now + BOUNCE_MS;

function draw() {
  shown = scene.frameAt(time);
  if (takenOverFrom && time < TAKE_OVER_MS) shown = blendedFrame(takenOverFrom, shown, time / TAKE_OVER_MS);
  const idle = time - scene.now;
  if (idle > 0 && scene.place === "standing" && !shown.officials.referee) {
    const depth = (seat) => Math.sin(idle / (150 + 17 * seat)) ** 2 * 2.6 * (1 - (idle / BOUNCE_MS) ** 3);
    shown = { ...shown, fighters: shown.fighters.map((pose, seat) => dipped(pose, depth(seat))) };
  }
  if (canvas.width && canvas.height) drawPicture(canvas, puppets, scene, shown, scene.effectsAt(time));
}

function stopActing(skipped = false) {
  if (!isActing()) return;
  delete stage.parentElement.dataset.acting;
  if (document.activeElement === skipButton) soundButton.focus();
  skipButton.hidden = true;
  announce("done", { skipped });
}

function showTheEnd(skipped = false) {
  cancelAnimationFrame(request);
  time = lastMoment();
  draw();
  stopActing(skipped);
}

function advance() {
  const before = time;
  time = Math.min(performance.now() - startedAt, lastMoment());
  for (const { kind, start, detail } of scene.effects) {
    if (detail && before < start && start <= time) announce(kind, detail);
  }
  draw();
  if (time < lastMoment()) request = requestAnimationFrame(advance);
  if (time >= scene.now) stopActing();
}

function play(cues) {
  if (document.hidden) return showTheEnd();
  if (lessMotion.matches) {
    sound.play(scene.sounds.slice(-1).map((last) => ({ ...last, start: 0 })));
    return showTheEnd();
  }
  cancelAnimationFrame(request);
  [takenOverFrom, time, startedAt] = [shown, 0, performance.now()];
  const kind = KINDS[cues.at(-1).do] ?? KINDS[cues[0].do] ?? "exchange";
  stage.parentElement.dataset.acting = kind;
  announce("start", { kind });
  skipButton.hidden = false;
  sound.play(scene.sounds);
  advance();
}

function follow(latest) {
  const before = script;
  script = latest;
  const acted = before?.passage === script.passage ? before.cues.length : 0;
  if (acted === script.cues.length) return;
  const goesOn = acted > 0 && acted < script.cues.length;
  const cues = goesOn ? script.cues.slice(acted) : script.cues;
  scene = sceneOf(repertoire, cast, (!goesOn && script.start) || scene.place, cues);
  // A page that has just been opened does not act again what happened before, unless that is what it is for.
  const isNews = before ? acted < script.cues.length : "replay" in stage.dataset || isWalkIn(cues);
  if (isNews) play(cues);
  else showTheEnd();
}

const isWalkIn = (cues) => cues[0].do === "walk-in" && cues.at(-1).do === "round";

function skip() {
  if (!isActing()) return;
  sound.hush();
  showTheEnd(true);
}

function fitCanvas() {
  const sharpness = Math.min(devicePixelRatio, SHARPEST);
  [canvas.width, canvas.height] = [canvas.clientWidth * sharpness, canvas.clientHeight * sharpness];
  draw();
}

follow(firstScript);
follow(scriptOnThePage());
new ResizeObserver(fitCanvas).observe(canvas);
document.fonts.load("1em Anton", ` ${Object.values(cast.words).join("")}`).then(draw);
document.addEventListener("htmx:afterSettle", () => follow(scriptOnThePage()));
document.addEventListener("visibilitychange", () => document.hidden && skip());
lessMotion.addEventListener("change", skip);
for (const control of [canvas, skipButton]) control.addEventListener("click", skip);
document.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
for (const press of ["click", "keydown"]) document.addEventListener(press, sound.wake);

Object.assign(soundButton, { hidden: false, ariaPressed: sound.isOn() });
soundButton.addEventListener("click", () => {
  sound.turn(!sound.isOn());
  soundButton.ariaPressed = sound.isOn();
});
