// Synthesises the stage's sounds. Nothing is made, not even an AudioContext, until somebody turns them on.

const CHOICE = "stage-sound";
let context = null;
let hiss = null;
let output = null;

export const isOn = () => localStorage.getItem(CHOICE) === "on";

// A browser allows sound only after a press, so this is called on each.
export function wake() {
  if (!isOn()) return;
  if (!context) {
    context = new AudioContext();
    hiss = new AudioBuffer({ length: 2 * context.sampleRate, sampleRate: context.sampleRate });
    hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);
  }
  context.resume();
}

export function turn(on) {
  localStorage.setItem(CHOICE, on ? "on" : "off");
  hush();
  wake();
  play([{ name: "bell", start: 0, strength: 0.5 }]);
}

export function hush() {
  output?.disconnect();
  output = null;
}

// Plays a source that swells for `rise` seconds and has died away after `length`.
function swell(source, filtered, at, { volume, length, rise = 0.003 }) {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + rise);
  envelope.gain.exponentialRampToValueAtTime(0.001, at + length);
  filtered.connect(envelope).connect(output);
  source.start(at);
  source.stop(at + length);
}

function tone(at, { from, to = from, ...shape }) {
  const source = new OscillatorNode(context);
  source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + shape.length);
  swell(source, source, at, shape);
}

function noise(at, { frequency, ...shape }) {
  const source = new AudioBufferSourceNode(context, { buffer: hiss });
  swell(source, source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 0.7 })), at, shape);
}

const SOUNDS = {
  hit(at, strength) {
    tone(at, { from: 190, to: 48, volume: 0.7 * strength, length: 0.22 });
    noise(at, { frequency: 1300, volume: 0.8 * strength, length: 0.1 });
  },
  slam(at, strength) {
    tone(at, { from: 110, to: 32, volume: 0.7 * strength, length: 0.45 });
    noise(at, { frequency: 350, volume: 0.7 * strength, length: 0.3 });
  },
  block(at, strength) {
    tone(at, { from: 260, to: 130, volume: 0.3 * strength, length: 0.08 });
    noise(at, { frequency: 650, volume: 0.4 * strength, length: 0.06 });
  },
  swish: (at, strength) => noise(at, { frequency: 2200, volume: 0.2 * strength, rise: 0.05, length: 0.2 }),
  count: (at) => tone(at, { from: 620, to: 520, volume: 0.25, length: 0.08 }),
  crowd: (at, strength) => noise(at, { frequency: 800, volume: 0.4 * strength, rise: 0.3, length: 2 }),
  // A bell's overtones are not multiples of its note, and the higher ones die first.
  bell(at, strength) {
    [1, 2.02, 2.76, 4.07, 5.4].forEach((overtone, index) => {
      tone(at, { from: 830 * overtone, volume: (0.22 * strength) / (index + 1), length: 1.7 - index * 0.25 });
    });
  },
};

export function play(sounds) {
  if (!isOn() || !context) return;
  hush();
  output = new DynamicsCompressorNode(context);
  output.connect(context.destination);
  for (const { name, start, strength } of sounds) SOUNDS[name](context.currentTime + start / 1000, strength);
}
