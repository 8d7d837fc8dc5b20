// The object through which Python reaches the browser. platform/web/page.py describes it.

import { copyOf } from "./buffers.js";
import { GatewayLink, WorkerLink } from "./links.js";
import { gunzip, PACKAGES, RUNTIME } from "./runtime.js";
import { download, manifest } from "./site.js";
import { Speakers } from "./speakers.js";
import { store, storedFiles } from "./storage.js";

const SIGALRM = 14;

export function makePage(python, screen, onMessage) {
  const fetched = new Map();

  async function fetchFile(path) {
    const content = await (await gunzip(await download(path))).arrayBuffer();
    python.FS.mkdirTree(python.PATH.dirname(`${PACKAGES}/${path}`));
    python.FS.writeFile(`${PACKAGES}/${path}`, new Uint8Array(content));
  }

  async function job(module, argument, packs) {
    const files = await Promise.all([...RUNTIME, ...packs].map(async (name) => [name, await download(name)]));
    const routes = Object.keys(manifest).filter((name) => name.endsWith(".nav"));
    const lazyFiles = routes.map((name) => [name, new URL(manifest[name].url, document.baseURI).href]);
    return { module, argument, packs, files: Object.fromEntries(files), lazyFiles };
  }

  return {
    screen,
    store,
    stored: () => JSON.stringify(storedFiles()),
    speakers: () => new Speakers(),
    connect: () => new GatewayLink(onMessage),
    spawn: (module, argument, ...packs) =>
      new WorkerLink(onMessage, manifest["worker.js"].url, job(module, copyOf(argument), packs)),

    save(name, content) {
      const href = URL.createObjectURL(new Blob([copyOf(content)]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
      return `your downloads, as ${name}`;
    },

    fetch(path) {
      if (path in manifest && !fetched.has(path)) {
        fetched.set(path, false);
        fetchFile(path)
          .catch(console.warn)
          .then(() => fetched.set(path, true));
      }
      return fetched.get(path) ?? true;
    },

    // Running Python code keeps reading the first item of its interrupt buffer. This one looks at the clock.
    alarm(intervalMs) {
      let dueMs = performance.now() + intervalMs;
      const buffer = {
        get 0() {
          if (performance.now() < dueMs) return 0;
          dueMs = performance.now() + intervalMs;
          return SIGALRM;
        },
        set 0(_) {},
      };
      python.setInterruptBuffer(intervalMs ? buffer : undefined);
    },
  };
}
