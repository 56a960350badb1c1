// Paints the app's cells over the whole viewport, and turns touches into cells.

/** @import {Frame, Input, Run} from "./link.js" */

const FONT = 'ui-monospace, Menlo, "DejaVu Sans Mono", "Roboto Mono", Consolas, monospace';
const SLOP = 12; // Pixels that a finger may slip in a tap.

// Fonts leave gaps between rows, so these are drawn: left, top, right and bottom, in eighths.
/** @type {Record<string, string>} */
const BLOCKS = {
  "█": "0088", "▀": "0084", "▄": "0488", "▌": "0048", "▐": "4088", "▔": "0081", "▕": "7088",
  "▁": "0788", "▂": "0688", "▃": "0588", "▅": "0388", "▆": "0288", "▇": "0188",
  "▏": "0018", "▎": "0028", "▍": "0038", "▋": "0058", "▊": "0068", "▉": "0078",
};
// And these: the weight of the arms to the left, up, right and down.
/** @type {Record<string, string>} */
const LINES = {
  "─": "1010", "│": "0101", "┌": "0011", "┐": "1001", "└": "0110", "┘": "1100",
  "╭": "0011", "╮": "1001", "╰": "0110", "╯": "1100", "├": "0111", "┤": "1101",
  "━": "2020", "┃": "0202", "┏": "0022", "┓": "2002", "┗": "0220", "┛": "2200",
};

export class Screen {
  #size = [1, 1];
  /** @type {Run[][]} */
  #rows = [];
  /** @type {Set<string>[]} The runs of each row that are on the canvas, with their places. */
  #painted = [];
  /** @type {Set<number>} */
  #due = new Set();

  /** @param {HTMLCanvasElement} canvas @param {(input: Input) => void} send */
  constructor(canvas, send) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#followTouches(send);
    // A phone that is short of memory may wipe the canvas.
    canvas.addEventListener("contextrestored", () => {
      this.#painted = [];
      for (const y of Object.keys(this.#rows)) this.#paintRow(Number(y));
    });
  }

  /** @param {Frame} frame */
  show({ size, rows }) {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const isResized = `${[size, width, height]}` !== `${[this.#size, canvas.width, canvas.height]}`;
    Object.assign(this.#rows, rows).length = size[1];
    if (isResized) {
      this.#size = size;
      this.#painted = [];
      Object.assign(canvas, { width, height }).dataset.columns = `${size[0]}`;
      canvas.replaceChildren(...Array.from(this.#rows, () => document.createElement("div")));
    }
    // Frames that arrive together are painted once.
    if (!this.#due.size) requestAnimationFrame(() => this.#paint());
    for (const y of Object.keys(isResized ? this.#rows : rows).map(Number)) {
      this.#due.add(y);
      // What is on a canvas can be read only from here.
      canvas.children[y].textContent = this.#rows[y].flatMap(([run]) => run).join("");
    }
  }

  #paint() {
    const due = [...this.#due].filter((y) => this.#rows[y]);
    this.#due.clear();
    for (const y of due) this.#paintRow(y);
  }

  /** Only the runs that are not there yet. @param {number} y */
  #paintRow(y) {
    const { pen, canvas } = this;
    const [across, down] = [canvas.width / this.#size[0], canvas.height / this.#size[1]];
    const top = Math.round(y * down);
    const height = Math.round((y + 1) * down) - top;
    const left = (/** @type {number} */ x) => Math.round(x * across);
    const size = Math.min(across / 0.6, down / 1.12);
    const before = this.#painted[y];
    this.#painted[y] = new Set();
    let end = 0;
    for (const [run, colour, background, effects] of this.#rows[y]) {
      const [cells, x] = [[...run], end];
      end += cells.length;
      const key = JSON.stringify([x, run, colour, background, effects]);
      this.#painted[y].add(key);
      if (before?.has(key)) continue;
      const width = left(end) - left(x);
      pen.fillStyle = background;
      pen.fillRect(left(x), top, width, height);
      pen.fillStyle = colour;
      if (effects.includes("u")) pen.fillRect(left(x), top + height * 0.9, width, size / 14);
      const hasLetters = cells.some((cell) => cell.trim() && !(cell in BLOCKS || cell in LINES));
      if (hasLetters) {
        pen.save();
        pen.beginPath();
        pen.rect(left(x), top, width, height);
        pen.clip(); // A letter may reach beyond its cell.
        pen.textAlign = "center";
        pen.font = `${effects.includes("b") ? "bold " : ""}${size}px ${FONT}`;
      }
      cells.forEach((cell, index) => {
        const at = x + index;
        const room = left(at + (cells[index + 1] === "" ? 2 : 1)) - left(at);
        if (cell.trim()) this.#paintCell(cell, left(at), top, room, height, size);
      });
      if (hasLetters) pen.restore();
    }
  }

  /** @param {string} cell @param {...number} box Left, top, width, height and the font's size. */
  #paintCell(cell, ...box) {
    const { pen } = this;
    const [x, y, width, height, size] = box;
    if (cell in BLOCKS) {
      const [left, top, right, bottom] = [...BLOCKS[cell]].map((eighths, side) =>
        Math.round((Number(eighths) * (side % 2 ? height : width)) / 8));
      pen.fillRect(x + left, y + top, right - left, bottom - top);
    } else if (cell in LINES) {
      [...LINES[cell]].forEach((weight, side) => {
        const thick = Number(weight) * Math.ceil(size / 16);
        const [left, top] = [(width - thick) >> 1, (height - thick) >> 1];
        const arms = [[0, top, left + thick, thick], [left, 0, thick, top + thick],
          [left, top, width - left, thick], [left, top, thick, height - top]];
        pen.fillRect(x + arms[side][0], y + arms[side][1], arms[side][2], arms[side][3]);
      });
    } else {
      // The selector keeps a phone from turning a sign such as ↔ into a coloured emoji.
      const sign = /^[\u2190-\u2bff]$/.test(cell) && width < size ? `${cell}\ufe0e` : cell;
      pen.fillText(sign, x + width / 2, y + height / 2 + size * 0.35, width);
    }
  }

  /** @param {(input: Input) => void} send */
  #followTouches(send) {
    const { canvas } = this;
    /** @param {MouseEvent} event */
    const cellAt = ({ clientX, clientY }) => ({
      x: Math.max(0, Math.floor((clientX / canvas.clientWidth) * this.#size[0])),
      y: Math.max(0, Math.floor((clientY / canvas.clientHeight) * this.#size[1])),
    });
    /** @type {Map<number, {start: PointerEvent, y: number, isTap: boolean}>} */
    const fingers = new Map();
    canvas.onpointerdown = (start) => {
      if (start.button === 0) fingers.set(start.pointerId, { start, y: start.y, isTap: true });
    };
    canvas.onpointermove = ({ pointerId, x, y }) => {
      const finger = fingers.get(pointerId);
      if (!finger) return;
      finger.isTap &&= Math.hypot(x - finger.start.x, y - finger.start.y) < SLOP;
      const notch = (2 * canvas.clientHeight) / this.#size[1]; // The app scrolls two rows a step.
      while (Math.abs(finger.y - y) >= notch) {
        const step = Math.sign(finger.y - y);
        finger.y -= step * notch;
        send({ type: "swipe", ...cellAt(finger.start), step });
      }
    };
    canvas.onpointerup = canvas.onpointercancel = ({ type, pointerId }) => {
      const finger = fingers.get(pointerId);
      fingers.delete(pointerId);
      if (finger?.isTap && type === "pointerup") send({ type: "tap", ...cellAt(finger.start) });
    };
    canvas.onwheel = (event) => {
      if (event.deltaY) send({ type: "swipe", ...cellAt(event), step: Math.sign(event.deltaY) });
    };
    // The click that follows a tap would land on whatever the tap has opened.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
}
