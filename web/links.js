// Messages to and from the page's gateway, or a Web Worker. Python polls both in the same way.

import { copyOf } from "./buffers.js";

const INBOX_MAX = 512; // Four seconds of snapshots.
const UNSENT_BYTES_MAX = 8192; // A browser would queue through an outage, and old commands are worthless.
const CONNECT_MS = 15000;

class Link {
  open = false;
  failure = "";
  inbox = [];

  /** `onMessage` is called after each message, as it is the one timer that a hidden tab keeps. */
  constructor(onMessage) {
    this.onMessage = onMessage;
  }

  receive() {
    return this.inbox.splice(0);
  }

  take(message) {
    if (this.inbox.push(message) > INBOX_MAX) this.inbox.shift();
    this.onMessage();
  }
}

export class GatewayLink extends Link {
  constructor(onMessage) {
    super(onMessage);
    this.connect().catch((error) => {
      this.failure ||= error instanceof TypeError ? "The server's web page does not answer." : error.message;
    });
  }

  async connect() {
    if (!globalThis.RTCPeerConnection) throw new Error("Joining a server needs WebRTC, which is turned off here.");
    this.peer = new RTCPeerConnection({ iceServers: [] });
    this.channel = this.peer.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
    this.channel.binaryType = "arraybuffer";
    this.channel.onmessage = ({ data }) => this.take(new Uint8Array(data));
    this.channel.onopen = () => {
      this.open = true;
    };
    await this.peer.setLocalDescription();
    const response = await fetch("offer", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ sdp: this.peer.localDescription.sdp }),
      signal: AbortSignal.timeout(CONNECT_MS),
    });
    const { sdp, error } = await response.json().catch(() => ({}));
    if (!sdp) throw new Error(error ?? `The server's web page answered with status ${response.status}.`);
    await this.peer.setRemoteDescription({ type: "answer", sdp });
    await new Promise((resolve) => setTimeout(resolve, CONNECT_MS));
    if (!this.open) throw new Error("The page loads, but its UDP port does not answer. A firewall may block it.");
  }

  send(message) {
    const { channel } = this;
    if (channel.readyState === "open" && channel.bufferedAmount < UNSENT_BYTES_MAX) channel.send(copyOf(message));
  }

  close() {
    setTimeout(() => this.peer?.close(), 500); // The goodbye has yet to leave.
  }
}

export class WorkerLink extends Link {
  /** `job` is a promise of the worker's first message. */
  constructor(onMessage, url, job) {
    super(onMessage);
    this.worker = new Worker(url, { type: "module" });
    this.worker.onmessage = ({ data }) => (data.message ? this.take(data.message) : Object.assign(this, data));
    const fail = (error) => {
      this.failure ||= error.message ?? "A part of the game could not be downloaded.";
    };
    this.worker.onerror = fail;
    job.then((message) => this.worker.postMessage(message)).catch(fail);
  }

  send(message) {
    this.worker.postMessage(copyOf(message));
  }

  close() {
    this.worker.terminate();
  }
}
