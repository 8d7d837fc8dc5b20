// The page's start: checks the browser, loads Python and the game, and starts the loop.

import { askName, showFailure, showGame, showProgress } from "./front.js";
import { openGraphics, shareGraphics } from "./graphics.js";
import { Loop } from "./loop.js";
import { makePage } from "./page.js";
import { downloadReplay, linkedReplay, takeDrops } from "./replays.js";
import { HOME, PACKAGES, RUNTIME, startPython } from "./runtime.js";
import { Screen } from "./screen.js";
import { download, manifest } from "./site.js";

const PACKS = ["common", "client"];
const IMGUI = `${PACKAGES}/imgui_bundle/_imgui_bundle.cpython-314-wasm32-emscripten.so`;
const DOWNLOAD_SHARE = 0.8; // Of the progress bar.

const [canvas, typing, hint] = ["canvas", "typing", "click"].map((id) => document.getElementById(id));
const painted = () => new Promise((resolve) => setTimeout(resolve, 20));
let lastLogLine = "";

function log(line) {
  console.warn(line);
  lastLogLine = line;
}

function fail(error) {
  console.error(error);
  showFailure(error ? String(error.message).trim().split("\n").at(-1) : lastLogLine);
}

function checkedGraphics() {
  if (matchMedia("(pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches) {
    throw new Error("Overtick is played with a keyboard and a mouse. Open this link on a computer.");
  }
  const gl = openGraphics(canvas);
  if (!gl) throw new Error("Overtick needs WebGL2. Turn on hardware acceleration, or try another browser.");
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream || !"".toWellFormed) {
    throw new Error("This browser is too old for Overtick, or has WebAssembly turned off.");
  }
  canvas.addEventListener("webglcontextlost", () => showFailure("The browser reset the graphics. Reload the page."));
  return gl;
}

/** Returns the server that this page belongs to, or null on a plain file server. */
async function findServer() {
  const response = await fetch("server.json");
  const server = response.ok ? await response.json().catch(() => null) : null;
  return server && { name: server.name, address: `overtick://${server.address}${location.hash}` };
}

async function loadGame(gl) {
  const names = [...RUNTIME, ...PACKS];
  const total = names.reduce((sum, name) => sum + manifest[name].bytes, 0);
  let done = 0;
  const count = (bytes) => {
    done += bytes;
    const text = `Downloading: ${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
    showProgress(done < total ? text : "Starting Python", (DOWNLOAD_SHARE * done) / total);
  };
  const downloads = names.map((name) => download(name, count));
  const [python] = await Promise.all([startPython(download, PACKS, log), ...downloads]);
  showProgress("Starting the game", 0.9);
  await painted();
  // Loading a compiled module goes through every symbol that is loaded so far, and ImGui has the most.
  python.runPython("import overtick_client.connect.network, overtick_client.view.view, overtick_client.audio.sound");
  // Chromium compiles a library of this size only in the background, which an import cannot wait for.
  await python._api.loadDynlib(IMGUI);
  shareGraphics(gl, python);
  await keepCache(python.FS, `${HOME}/cache`);
  return [python, python.pyimport("overtick_client.app.web").WebApp];
}

/** Keeps downloaded maps and their light in IndexedDB. The game works without. */
function keepCache(FS, folder) {
  FS.mkdirTree(folder);
  FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, folder);
  return new Promise((resolve) => FS.syncfs(true, resolve));
}

async function main() {
  const gl = checkedGraphics();
  const asked = async (server) => ({ server, name: server && !linkedReplay ? await askName(server) : "" });
  const visit = findServer().then(asked);
  const [python, WebApp] = await loadGame(gl);
  showProgress("Ready", 1);
  const replay = linkedReplay ? await downloadReplay(python.FS) : "";
  const answers = JSON.stringify({ ...(await visit), replay });
  await painted();
  const loop = new Loop();
  const screen = new Screen(canvas, typing, hint);
  takeDrops(python.FS, screen);
  const page = makePage(python, screen, () => loop.stepIfHidden());
  const app = WebApp(page, answers);
  globalThis.overtick = { python, app }; // For the browser's console, and for tests.
  addEventListener("pagehide", () => app.close());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  loop.start(app.frame, fail);
  showGame();
}

main().catch(fail);
