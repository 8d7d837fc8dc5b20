// A Web Worker that runs one Python module's `main`: a local server, a light bake, or the making of sounds.
// `main` may return an object whose `receive` takes messages, and whose `run` returns the wait until its next call.

import { copyOf } from "./buffers.js";
import { PACKAGES, startPython } from "./runtime.js";

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
}

addEventListener("error", fail);
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

self.onmessage = async ({ data: { module, argument, packs, files, lazyFiles } }) => {
  const python = await startPython((name) => files[name], packs, console.warn);
  // Unlike the page, a worker may wait for a download, so each of these is fetched when it is first read.
  for (const [name, url] of lazyFiles) {
    const folder = python.PATH.dirname(`${PACKAGES}/${name}`);
    python.FS.mkdirTree(folder);
    python.FS.createLazyFile(folder, python.PATH.basename(name), url, true, false);
  }
  const bytes = python.runPython("lambda array: array.to_bytes()");
  const send = (message) => postMessage({ message: copyOf(message) });
  const program = python.pyimport(module).main(bytes(argument), send);
  if (!program) return;
  const [receive, run] = [program.receive, program.run];
  self.onmessage = ({ data }) => {
    const message = bytes(data);
    receive(message);
    message.destroy();
  };
  const loop = () => setTimeout(loop, Math.ceil(run() * 1000));
  if (run) loop();
  postMessage({ open: true });
};
