// The canvas and the input devices. It queues the DOM's events; platform/web/dom_events.py describes them.

import { Pointer } from "./pointer.js";

const MODIFIERS = { ctrl: "ctrlKey", shift: "shiftKey", alt: "altKey", super: "metaKey" };
const NOTCH = [100, 3, 1]; // In pixels, lines or pages, by WheelEvent.deltaMode.

export class Screen {
  events = [];
  padTimes = new Map();

  /** `typing` is an unseen text box, which an input method and the clipboard need. */
  constructor(canvas, typing, hint) {
    Object.assign(this, { canvas, typing });
    this.pointer = new Pointer(canvas, hint, () => this.add("unlock"));
    this.listenToKeys();
    this.listenToMouse();
    const focus = () => this.add("focus", { focused: document.hasFocus(), hidden: document.hidden });
    for (const type of ["focus", "blur", "visibilitychange"]) addEventListener(type, focus);
    focus();
    addEventListener("gamepaddisconnected", ({ gamepad: { index } }) =>
      this.add("pad", { index, buttons: [], axes: [] }),
    );
  }

  add(type, fields) {
    this.events.push({ type, ...fields });
  }

  poll() {
    this.pollSize();
    this.pollGamepads();
    return JSON.stringify(this.events.splice(0));
  }

  capture(on) {
    this.pointer.capture(on);
  }

  fullscreen(on) {
    this.pointer.fullscreen(on);
  }

  caret(...rectangle) {
    const [left, top, width, height] = rectangle.map((length) => `${length}px`);
    Object.assign(this.typing.style, { left, top, width, height });
    (left ? this.typing : this.canvas).focus();
  }

  copy(text) {
    // navigator.clipboard needs https.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    document.execCommand("copy");
    removeEventListener("copy", fill);
  }

  // Resizing clears the canvas, so it is done at the start of a frame.
  pollSize() {
    const points = [innerWidth, innerHeight];
    const pixels = points.map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
    if (`${points},${pixels}` === this.size) return;
    this.size = `${points},${pixels}`;
    [this.canvas.width, this.canvas.height] = pixels;
    this.add("size", { points, pixels });
  }

  pollGamepads() {
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (pad?.mapping !== "standard" || pad.timestamp === this.padTimes.get(pad.index)) continue;
      this.padTimes.set(pad.index, pad.timestamp);
      this.add("pad", { index: pad.index, buttons: pad.buttons.map(({ value }) => value), axes: pad.axes });
    }
  }

  listenToKeys() {
    const { typing, pointer } = this;
    const onKey = (event) => {
      const { code, key, repeat } = event;
      const down = event.type === "keydown";
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (down && (event.isComposing || key === "Process")) return;
      const isForBrowser = pointer.wantsLock ? false : isShortcut || code === "F5" || key === "Dead";
      if (!isForBrowser && code !== "F11" && code !== "F12") event.preventDefault();
      if (down && !repeat && pointer.isWaiting) pointer.lock();
      const held = Object.keys(MODIFIERS).filter((name) => event[MODIFIERS[name]] && (isShortcut || name !== "ctrl"));
      this.add("key", { code, key: key.toWellFormed(), down, repeat, modifiers: held });
    };
    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
    const onText = (text, composing) => {
      this.add("text", { text: text.toWellFormed(), composing });
      if (!composing) typing.value = "";
    };
    typing.addEventListener("compositionupdate", ({ data }) => onText(data, true));
    typing.addEventListener("compositionend", ({ data }) => onText(data, false));
    typing.addEventListener("input", ({ data, inputType }) => inputType === "insertText" && onText(data, false));
    addEventListener("paste", (event) => {
      event.preventDefault();
      this.add("paste", { text: event.clipboardData.getData("text").toWellFormed() });
    });
    navigator.keyboard?.getLayoutMap().then(
      (map) => this.add("layout", { characters: Object.fromEntries(map) }),
      () => {}, // It is refused inside a frame.
    );
  }

  listenToMouse() {
    const { pointer } = this;
    const onButton = (event) => {
      event.preventDefault(); // The side buttons would leave the page, and a click would take the text box's focus.
      const down = event.type === "mousedown";
      if (down) focus();
      if (down && pointer.isWaiting) pointer.lock();
      else this.add("button", { button: event.button, down, x: event.clientX, y: event.clientY });
    };
    this.canvas.addEventListener("mousedown", onButton);
    addEventListener("mouseup", onButton);
    addEventListener("mousemove", ({ clientX: x, clientY: y, movementX: right, movementY: down }) =>
      this.add("motion", { x, y, right, down, locked: pointer.isLocked }),
    );
    const onWheel = (event) => {
      event.preventDefault();
      const notch = NOTCH[event.deltaMode];
      this.add("wheel", { right: event.deltaX / notch, down: event.deltaY / notch });
    };
    this.canvas.addEventListener("wheel", onWheel, { passive: false });
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
