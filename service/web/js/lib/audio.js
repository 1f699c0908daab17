// Sounds and a voice, both made by the browser. Each has a switch, which this browser remembers.
import { recall, remember } from "./storage.js";
import { pause } from "./view.js";
import { language } from "./words.js";

export const audio = {
  get sounds() {
    return !recall("silent");
  },
  set sounds(isOn) {
    remember("silent", isOn ? "" : "yes");
  },
  get voice() {
    return Boolean(recall("voice"));
  },
  set voice(isOn) {
    remember("voice", isOn ? "yes" : "");
    if (!isOn) hush();
  },
};

export const hasVoice = "speechSynthesis" in window;

/** @type {AudioContext | undefined} */
let context;
let freeAt = 0;

// A browser allows sound only after a press.
addEventListener("click", () => {
  if (!audio.sounds) return;
  context ??= new AudioContext();
  context.resume().catch(() => {}); // There may be no loudspeaker.
});

/** @type {(pitches: number[], seconds: number) => void} In hertz, one after another. */
export function playNotes(pitches, seconds) {
  if (!audio.sounds || !context || freeAt > context.currentTime + 0.5) return;
  freeAt = Math.max(freeAt, context.currentTime);
  for (const frequency of pitches) {
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, freeAt).exponentialRampToValueAtTime(0.005, freeAt + seconds);
    note.connect(volume).connect(context.destination);
    note.start(freeAt);
    freeAt += seconds;
    note.stop(freeAt);
  }
}

/** @param {string} text Resolves once it has been said, or should have been. */
export async function speak(text) {
  if (!audio.voice || !hasVoice) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language;
  const said = new Promise((done) => Object.assign(utterance, { onend: done, onerror: done }));
  speechSynthesis.speak(utterance);
  await Promise.race([said, pause(1000 + 100 * text.length)]);
}

export const hush = () => hasVoice && speechSynthesis.cancel();
