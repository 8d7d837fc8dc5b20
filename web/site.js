// The site's own files, by their names in the manifest that the build writes into index.html.

export const manifest = JSON.parse(document.getElementById("manifest").textContent);

const downloads = new Map();

/** Returns a promise of a Blob. Each file is downloaded once, and workers are given the same one. */
export function download(name, onBytes = () => {}) {
  if (!downloads.has(name)) {
    const blob = read(manifest[name].url, onBytes);
    downloads.set(name, blob);
    blob.catch(() => downloads.delete(name));
  }
  return downloads.get(name);
}

async function read(url, onBytes) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`Could not download ${url}. Reload the page to try again.`);
  const transform = (chunk, stream) => {
    onBytes(chunk.length);
    stream.enqueue(chunk);
  };
  return new Response(response.body.pipeThrough(new TransformStream({ transform }))).blob();
}
