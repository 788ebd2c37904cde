// Every sound is synthesised: shaped noise for powder and steel, and plain tones for calls.
import type { Sound } from "../../board/interface";
import { soundOn } from "../../design/preferences";

export type Cue = Sound | "turn" | "chat" | "end";

let context: AudioContext | undefined;
let hiss: AudioBuffer | undefined;

function shape(
  audio: AudioContext,
  source: AudioScheduledSourceNode,
  last: AudioNode,
  at: number,
  seconds: number,
  loudness: number,
) {
  const start = audio.currentTime + at;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(loudness, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  last.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function whiteNoise(audio: AudioContext): AudioBuffer {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return buffer;
}

function voices(audio: AudioContext): Record<Cue, (at: number) => void> {
  const noise = (at: number, seconds: number, frequency: number, loudness: number) => {
    hiss ??= whiteNoise(audio);
    const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
    shape(audio, source, source.connect(new BiquadFilterNode(audio, { frequency })), at, seconds, loudness);
  };
  const tone = (at: number, seconds: number, frequency: number, loudness = 0.15) => {
    const source = new OscillatorNode(audio, { type: "triangle", frequency });
    shape(audio, source, source, at, seconds, loudness);
  };
  const repeat = (count: number, at: number, gap: number, voice: (at: number) => void) => {
    for (let index = 0; index < count; index++) voice(at + index * gap + (Math.random() * gap) / 4);
  };
  const call = (at: number, gap: number, notes: number[]) => {
    for (const [index, note] of notes.entries()) tone(at + index * gap, gap * 3, note);
  };
  return {
    march: (at) => repeat(2, at, 0.13, (when) => noise(when, 0.09, 420, 0.35)),
    dice: (at) => repeat(4, at, 0.05, (when) => noise(when, 0.03, 4200, 0.12)),
    shot: (at) => noise(at, 0.35, 1900, 0.4),
    volley: (at) => repeat(7, at, 0.045, (when) => noise(when, 0.4, 1700, 0.22)),
    cannon: (at) => noise(at, 1.3, 260, 1),
    charge: (at) => repeat(8, at, 0.06, (when) => noise(when, 0.07, 900, 0.3)),
    melee: (at) => repeat(5, at, 0.11, (when) => tone(when, 0.16, 1900 + Math.random() * 1400, 0.06)),
    rout: (at) => call(at, 0.14, [294, 262, 196]),
    alarm: (at) => call(at, 0.12, [392, 523, 659, 523, 659, 784]),
    turn: (at) => call(at, 0.13, [392, 523]),
    chat: (at) => tone(at, 0.15, 880, 0.08),
    end: (at) => call(at, 0.22, [523, 392, 330, 262]),
  };
}

const most_at_once = 4;
const gap_seconds = 0.35;

export function play(cues: readonly Cue[]): void {
  if (!soundOn.value || cues.length === 0) return;
  // Before the first touch a browser would hold the sounds back and then play them all together.
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  context.resume();
  const voice = voices(context);
  for (const [index, cue] of cues.slice(0, most_at_once).entries()) voice[cue](index * gap_seconds);
}
