// The door, the text field, the line mode and the phone's senses. Text only ever goes in as text.

import { Link, random } from "./link.js";
import { Screen } from "./screen.js";

/** @import {Change, Message, Preferences, Viewport} from "./link.js" */

const MOST_LINES = 500;

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{device: string, joined: string, lines: boolean, preferences: Preferences}} */
const kept = { device: random(), joined: "", lines: false, preferences: {} };
const secret = location.hash.slice(1);
/** @type {Record<string, string>} */
let words = {};
let linesShown = 0;
let hasEnded = false;
/** @type {AudioContext | undefined} */
let audio;
/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/** @returns {Viewport} */
function viewport() {
  const { clientWidth, clientHeight } = document.documentElement;
  return { type: "viewport", width: clientWidth || 1, height: clientHeight || 1 };
}

function arrival() {
  const { device, lines, preferences } = kept;
  return { secret, device, lines, preferences, language: navigator.language, viewport: viewport() };
}

const link = new Link(arrival, receive, follow);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const screen = new Screen(canvas, (input) => link.send(input));

/** @param {Partial<typeof kept>} changes */
function keep(changes) {
  Object.assign(kept, changes);
  try {
    localStorage.dog = JSON.stringify(kept);
  } catch {
    // Storage is switched off, so the seat lasts as long as the page.
  }
}

/** @param {"door" | "full" | "plain"} wanted */
function showOnly(wanted) {
  for (const id of ["door", "full", "plain", "field", "notice"]) part(id).hidden = id !== wanted;
}

/** It covers the screen, so that no tap goes astray. @param {string} text */
function notify(text, { isPassing = false, offersAgain = false } = {}) {
  if (part("news").textContent !== text) part("news").textContent = text;
  part("notice").className = isPassing ? "passing" : "";
  part("notice").hidden = false;
  part("again").hidden = !offersAgain;
}

/** @param {boolean} lines */
function join(lines) {
  keep({ lines, joined: secret });
  history.replaceState(null, "");
  hasEnded = false;
  showOnly(lines ? "plain" : "full");
  notify(words.joining);
  link.open();
}

/** @param {Change} change */
function follow(change) {
  if (change === "fresh") {
    linesShown = 0;
  } else if (change !== "lost") {
    notify(words[change], { offersAgain: change === "busy" });
  } else if (!hasEnded) {
    notify(words.lost, { isPassing: true });
  }
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "frame" || message.type === "lines") {
    if (!part("notice").hidden) stayAwake();
    part("notice").hidden = true;
    hasEnded = false;
  }
  switch (message.type) {
    case "frame":
      return screen.show(message);
    case "lines":
      return tell(message.first, message.lines);
    case "field":
      return ask(message);
    case "bell":
      return ring();
    case "title":
      document.title = message.text;
      return;
    case "keep":
      return keep({ preferences: { ...kept.preferences, ...message.preferences } });
    case "end":
      hasEnded = part("field").hidden = true;
      wakeLock?.release();
      if (message.then !== "wait") history.replaceState("ended", ""); // A reload takes no new seat.
      return notify(message.text, { offersAgain: message.then === "offer" });
  }
}

/** @param {number} first @param {string[]} lines */
function tell(first, lines) {
  const log = part("log");
  for (const line of lines.slice(Math.max(0, linesShown - first))) {
    log.appendChild(document.createElement("p")).textContent = line;
  }
  linesShown = Math.max(linesShown, first + lines.length);
  while (log.children.length > MOST_LINES) log.children[0].remove();
  part("line").scrollIntoView({ block: "nearest" });
}

/** @param {{label: string | null, text: string, secret: boolean}} field */
function ask({ label, text, secret }) {
  const answer = part("answer");
  const isOpen = !part("field").hidden && part("question").textContent === label;
  part("field").hidden = label === null;
  if (label === null) return answer.blur();
  if (isOpen) return; // The link has come back, and what was typed stays.
  part("question").textContent = label;
  Object.assign(answer, { value: text, type: secret ? "password" : "text" }).focus();
}

/** @param {string | null} text */
function answer(text) {
  ask({ label: null, text: "", secret: false });
  link.send({ type: "text", text });
}

/** An iPhone cannot vibrate for a page, and any phone may be muted, so it does both. */
function ring() {
  navigator.vibrate?.([120, 80, 120]);
  if (audio?.state !== "running") return;
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.setValueAtTime(660, now).setValueAtTime(880, now + 0.12);
  volume.gain.setValueAtTime(0.25, now).exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.5);
}

async function stayAwake() {
  if (wakeLock?.released === false || hasEnded) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  wakeLock?.release();
  wakeLock = lock;
}

/** @param {string} id @param {() => void} action */
function onSubmit(id, action) {
  part(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

onSubmit("door", () => {
  keep({ preferences: { ...kept.preferences, name: part("name").value } });
  join(part("wants-lines").checked);
  audio ??= new AudioContext(); // It is slow to start, and would hold up the first tap.
});
onSubmit("field", () => answer(part("answer").value));
onSubmit("line", () => {
  link.send({ type: "text", text: part("typed").value });
  part("typed").value = "";
});
part("dismiss").onclick = () => answer(null);
part("again").onclick = () => join(kept.lines);
part("to-lines").onclick = () => join(true);
part("to-full").onclick = () => join(false);
addEventListener("hashchange", () => location.reload());
addEventListener("resize", () => kept.lines || link.send(viewport()));
document.addEventListener("visibilitychange", () => document.hidden || stayAwake());
// Browsers allow sound, and WebKit the wake lock, only after a touch.
addEventListener("pointerup", () => {
  audio ??= new AudioContext();
  audio.resume();
  stayAwake();
});
addEventListener("keydown", (event) => {
  const isForApp = !part("full").hidden && part("notice").hidden && event.target === document.body;
  if (!isForApp || event.ctrlKey || event.metaKey || /^(Tab|F\d+)$/.test(event.key)) return;
  event.preventDefault();
  link.send({ type: "key", key: event.key });
});

try {
  Object.assign(kept, JSON.parse(localStorage.dog));
} catch {
  // It is this browser's first visit.
}
const language = encodeURIComponent(kept.preferences.language ?? navigator.language);
words = await (await fetch(`words?language=${language}`)).json();
document.documentElement.lang = words.language;
for (const each of document.querySelectorAll("[data-word]")) {
  each.textContent = words[each.getAttribute("data-word") ?? ""];
}
part("typed").ariaLabel = words.prompt;
part("name").value = `${kept.preferences.name ?? ""}`;
part("wants-lines").checked = kept.lines;
if (!secret) notify(words.wrong);
else if (kept.joined === secret && history.state !== "ended") join(kept.lines);
else showOnly("door");
