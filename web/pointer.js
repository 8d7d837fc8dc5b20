// Pointer lock and full screen. A browser grants them only just after a key or a click, so they are wishes.

export class Pointer {
  wantsLock = false;
  wantsFullscreen = false;

  /** `onLost` is called when the browser ends the lock by itself. */
  constructor(canvas, hint, onLost) {
    Object.assign(this, { canvas, hint });
    document.addEventListener("pointerlockchange", () => {
      if (this.isLocked && !this.wantsLock) document.exitPointerLock();
      if (!this.isLocked && !this.isLeaving) onLost();
      this.isLeaving &&= this.isLocked;
      hint.hidden = true;
      if (!this.isLocked && this.wantsLock) this.lock();
    });
    // A page cannot stop Ctrl+W, but it can have the browser ask first.
    addEventListener("beforeunload", (event) => this.isLocked && event.preventDefault());
  }

  get isLocked() {
    return document.pointerLockElement === this.canvas;
  }

  get isWaiting() {
    return this.wantsLock && !this.isLocked;
  }

  capture(on) {
    this.wantsLock = on;
    this.hint.hidden = true;
    if (on) this.lock();
    else if (this.isLocked) {
      this.isLeaving = true;
      document.exitPointerLock();
    }
  }

  async lock() {
    try {
      // Raw motion, where the system has it.
      await this.canvas.requestPointerLock({ unadjustedMovement: true })?.catch((error) => {
        if (error.name !== "NotSupportedError") throw error;
        return this.canvas.requestPointerLock();
      });
      if (this.wantsFullscreen) this.fullscreen(true);
    } catch {
      this.hint.hidden = !this.isWaiting;
    }
  }

  fullscreen(on) {
    this.wantsFullscreen = on;
    if (on === Boolean(document.fullscreenElement)) return;
    const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    // With the keyboard locked, the game gets even Esc and Ctrl+W. A refusal is retried with the next lock.
    change.then(() => on && navigator.keyboard?.lock()).catch(() => {});
  }
}
