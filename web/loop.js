// The main loop: one call of the game for each of the browser's frames. Python owns the accumulator.

const HIDDEN_FRAME_MS = 50;
const LONG_FRAME_MS = 1000;

export class Loop {
  frame = undefined;
  dueMs = 0;
  steppedMs = 0;

  /** `frame` returns false, or throws, to end the loop. */
  start(frame, onEnd) {
    Object.assign(this, { frame, onEnd });
    const animate = () => {
      requestAnimationFrame(animate);
      this.step();
    };
    requestAnimationFrame(animate);
    setInterval(() => this.stepIfHidden(), HIDDEN_FRAME_MS);
  }

  // A hidden tab gets no frames and few timers. Its messages keep the game, and so its connection, going.
  stepIfHidden() {
    if (document.hidden && performance.now() > this.steppedMs + HIDDEN_FRAME_MS / 2) this.step();
  }

  step() {
    const beganMs = performance.now();
    if (!this.frame || beganMs < this.dueMs) return;
    try {
      if (!this.frame()) this.end();
    } catch (error) {
      this.end(error);
    }
    this.steppedMs = performance.now();
    // After a map has loaded, the datagrams that queued up must come first, or the server would seem silent.
    if (this.steppedMs - beganMs > LONG_FRAME_MS) this.dueMs = this.steppedMs + HIDDEN_FRAME_MS;
  }

  end(error) {
    this.frame = undefined;
    this.onEnd(error);
  }
}
