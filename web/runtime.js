// Starts Pyodide and unpacks the game into it, in the page and in its workers alike.

import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import * as crypto from "./crypto.js";

export const RUNTIME = ["runtime.wasm", "runtime.mjs", "stdlib.zip"];
export const HOME = "/overtick";
export const PACKAGES = "/lib/python3.14/site-packages";

const UNPACK = `
def unpack(pack):
    import marshal, os
    from compression import zstd

    for name, content in marshal.loads(zstd.decompress(pack.to_bytes())).items():
        os.makedirs(os.path.dirname(path := "${PACKAGES}/" + name), exist_ok=True)
        with open(path, "wb") as file:
            file.write(content)

unpack`;

// The files are compressed by the build and not by the web server, which may be any at all.
export function gunzip(blob, type) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } }).blob();
}

/** `download` gives a file of the site, by its name in the manifest, as a promise of a Blob. */
export async function startPython(download, packs, onError) {
  const types = ["application/wasm", "text/javascript", "application/zip"];
  const unzipped = async (name, index) => URL.createObjectURL(await gunzip(await download(name), types[index]));
  const urls = await Promise.all(RUNTIME.map(unzipped));
  const [wasm, script, stdLibURL] = urls;
  const python = await loadPyodide({
    indexURL: `${wasm}#`, // Pyodide appends a file's name, which here ends up in the fragment.
    createPyodideModule: (await import(script)).default,
    stdLibURL,
    lockFileContents: { info, packages: {} },
    packageBaseUrl: `${wasm}#`, // The default is a public CDN.
    env: { OVERTICK_HOME: HOME },
    stderr: onError,
  });
  urls.forEach(URL.revokeObjectURL);
  python.registerJsModule("overtick_crypto", { ...crypto });
  const unpack = python.runPython(UNPACK);
  for (const pack of packs) unpack(new Uint8Array(await (await download(pack)).arrayBuffer()));
  return python;
}
