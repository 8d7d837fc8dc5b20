// Replays that come through the page: one that its link names, or a file that is dropped on it.

const BYTES_MAX = 256 * 2 ** 20; // The file is held in memory.
const FOLDER = "/tmp/replay";

/** Returns the path. The last file is removed, since only one is watched at a time. */
async function keep(FS, name, blob) {
  if (blob.size > BYTES_MAX) throw new Error(`${name} is over 256 MB, which is more than a browser can play.`);
  const content = new Uint8Array(await blob.arrayBuffer());
  FS.mkdirTree(FOLDER);
  for (const old of FS.readdir(FOLDER).slice(2)) FS.unlink(`${FOLDER}/${old}`);
  const path = `${FOLDER}/_${name.replace(/[^\w.-]/g, "_").slice(0, 100)}`;
  FS.writeFile(path, content);
  return path;
}

export const linkedReplay = new URLSearchParams(location.search).get("replay");

export async function downloadReplay(FS) {
  const response = await fetch(`replays/${encodeURIComponent(linkedReplay)}`);
  if (!response.ok) throw new Error("This server has no such replay, or keeps its replays private.");
  return keep(FS, linkedReplay, await response.blob());
}

export function takeDrops(FS, screen) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (!file) return;
    keep(FS, file.name, file).then(
      (path) => screen.add("drop", { path }),
      (error) => alert(error.message),
    );
  });
}
