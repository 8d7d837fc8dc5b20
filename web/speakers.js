// WebAudio: numbered channels, each of which plays one clip with a volume for each ear.

import { copyOf } from "./buffers.js";

export class Speakers {
  channels = [];

  constructor() {
    this.context = new AudioContext({ latencyHint: "interactive" });
    // A page is silent until the player has done something.
    for (const type of ["keydown", "mousedown"]) addEventListener(type, () => this.context.resume());
  }

  load(pythonSamples, sampleRate) {
    const samples = copyOf(pythonSamples);
    const clip = new AudioBuffer({ numberOfChannels: 2, length: samples.length / 2, sampleRate });
    for (const ear of [0, 1]) {
      const wave = clip.getChannelData(ear);
      for (let index = 0; index < wave.length; index++) wave[index] = samples[2 * index + ear] / 32768;
    }
    return clip;
  }

  play(number, buffer, loop) {
    this.stop(number);
    if (this.context.state !== "running" && !loop) return; // It would be heard late.
    const channel = this.channel(number);
    channel.source = new AudioBufferSourceNode(this.context, { buffer, loop });
    channel.source.connect(channel.splitter);
    channel.source.start();
  }

  volume(number, left, right) {
    const { gains } = this.channel(number);
    gains[0].value = left;
    gains[1].value = right;
  }

  stop(number) {
    this.channels[number]?.source?.stop();
  }

  channel(number) {
    if (!this.channels[number]) {
      const splitter = this.context.createChannelSplitter(2);
      const merger = this.context.createChannelMerger(2);
      merger.connect(this.context.destination);
      const gains = [0, 1].map((ear) => {
        const node = splitter.connect(new GainNode(this.context, { gain: 0 }), ear);
        node.connect(merger, 0, ear);
        return node.gain;
      });
      this.channels[number] = { splitter, gains };
    }
    return this.channels[number];
  }
}
