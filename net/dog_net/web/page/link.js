// Keeps the page connected to its guest's process. The types are twins of those in messages.py.

/**
 * @typedef {{type: "viewport", width: number, height: number}} Viewport
 * @typedef {Viewport | {type: "tap", x: number, y: number}
 *   | {type: "swipe", x: number, y: number, step: number}
 *   | {type: "key", key: string} | {type: "text", text: string | null}} Input
 * @typedef {Record<string, string | number | boolean>} Preferences
 * @typedef {[text: string | string[], colour: string, background: string, effects: string]} Run
 * @typedef {{type: "frame", size: [number, number], rows: Record<number, Run[]>}} Frame
 * @typedef {Frame | {type: "lines", first: number, lines: string[]}
 *   | {type: "field", label: string | null, text: string, secret: boolean}
 *   | {type: "bell"} | {type: "beat"} | {type: "title", text: string}
 *   | {type: "keep", preferences: Preferences}
 *   | {type: "end", text: string, then: "offer" | "wait" | "stop"}} Message
 * @typedef {"fresh" | "lost" | "wrong" | "busy"} Change
 */

const SILENCE = 5000; // The server beats every two seconds.
const RETRY = 500;
const STALE = 30000; // A tap that old was meant for a screen that has moved on.
const MOST_INPUTS = 8;

export function random() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Link {
  #page = random();
  #visit = "";
  #tab = "";
  /** @type {{input: Input, at: number}[]} */
  #unsent = [];
  #first = 0; // The number of the oldest of those.
  #isPosting = false;
  #isWanted = false;
  #attempt = new AbortController();
  #timer = 0;

  /**
   * @param {() => object} arrival
   * @param {(message: Message) => void} onMessage
   * @param {(change: Change) => void} onChange "fresh" means that the process is a new one.
   */
  constructor(arrival, onMessage, onChange) {
    this.arrival = arrival;
    this.onMessage = onMessage;
    this.onChange = onChange;
    // A phone that wakes may hold connections that only look alive.
    const renew = () => this.#isWanted && this.open();
    document.addEventListener("visibilitychange", renew);
    addEventListener("pageshow", (event) => event.persisted && renew());
    addEventListener("online", renew);
  }

  /** A hidden page stays unconnected, so that the table knows that its player is away. */
  async open() {
    this.close();
    this.#isWanted = true;
    if (document.hidden) return;
    const { signal } = this.#attempt;
    this.#retryIn(SILENCE);
    try {
      const answer = await this.#post("visits", { ...this.arrival(), page: this.#page });
      if (answer.status === 403 || answer.status === 429) {
        this.close();
        return this.onChange(answer.status === 403 ? "wrong" : "busy");
      }
      const { visit, tab } = await answer.json();
      if (!signal.aborted) this.#attach(visit, tab);
    } catch {
      if (!signal.aborted) this.#lose();
    }
  }

  close() {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#tab = "";
    this.#isWanted = this.#isPosting = false;
    clearTimeout(this.#timer);
  }

  /** @param {Input} input */
  send(input) {
    this.#unsent.push({ input, at: Date.now() });
    this.#flush();
  }

  /** @param {string} visit @param {string} tab */
  #attach(visit, tab) {
    const isFresh = visit !== this.#visit;
    if (isFresh || this.#unsent.some(({ at }) => Date.now() - at > STALE)) {
      this.#first += this.#unsent.splice(0).length;
    }
    [this.#visit, this.#tab] = [visit, tab];
    if (isFresh) this.onChange("fresh");
    const events = new EventSource(`events?tab=${tab}`);
    this.#attempt.signal.onabort = () => events.close();
    events.onerror = () => this.#lose();
    events.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      this.#retryIn(SILENCE);
      if (message.type === "beat") this.#flush();
      if (message.type === "end") this.close();
      if (message.type === "end" && message.then === "wait") this.#lose();
      this.onMessage(message);
    };
    this.#flush();
  }

  /** One post at a time, since two could overtake each other. The server drops repeats. */
  async #flush() {
    if (this.#isPosting || !this.#tab) return;
    const { signal } = this.#attempt;
    this.#isPosting = true;
    try {
      do {
        const inputs = this.#unsent.slice(0, MOST_INPUTS).map(({ input }) => input);
        const answer = await this.#post("inputs", { tab: this.#tab, first: this.#first, inputs });
        signal.throwIfAborted();
        if (!answer.ok) throw new Error(answer.statusText);
        this.#first += this.#unsent.splice(0, inputs.length).length;
      } while (this.#unsent.length);
      this.#isPosting = false;
    } catch {
      // Not at once: the events may yet say that another tab has taken over.
      setTimeout(() => signal.aborted || this.#lose(), RETRY / 2);
    }
  }

  #lose() {
    this.close();
    this.#isWanted = true;
    this.#retryIn(RETRY);
    this.onChange("lost");
  }

  /** @param {number} delay */
  #retryIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.onChange("lost");
      this.open();
    }, delay);
  }

  /** @param {string} path @param {object} body */
  #post(path, body) {
    const headers = { "Content-Type": "application/json" };
    const { signal } = this.#attempt;
    return fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  }
}
