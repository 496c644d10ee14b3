// Starts Pyodide from the files in a published page. It is a classic worker, since from file://
// Chromium starts no module worker from a blob.
import { bytesOf } from "../files/transfer";
import type { FromKernel, Start } from "./messages";

type Files = Map<string, Uint8Array<ArrayBuffer>>;

// Pyodide wants an address for its files. Nothing is fetched from it.
const HOME = "https://designlab.invalid/";

const post = (text: string) => self.postMessage(text);
const tell = (message: FromKernel) => post(JSON.stringify(message));

async function unpacked(archive: string): Promise<Files> {
  const stream = new Blob([bytesOf(archive)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const files: Files = new Map();
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    files.set(name, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}

async function startPython(files: Files) {
  const blob = (name: string, type: string) => new Blob([files.get(name) ?? ""], { type });
  const script = (name: string) => import(URL.createObjectURL(blob(name, "text/javascript")));
  Object.assign(self, {
    fetch: async (url: unknown) =>
      new Response(blob(`${url}`.replace(HOME, ""), "application/wasm")),
    // Pyodide refuses a worker in which this works, though it never needs it.
    importScripts: () => {
      throw new TypeError("This worker has only modules.");
    },
  });
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  return loader.loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    lockFileContents: new TextDecoder().decode(files.get("lock")),
    createPyodideModule: runtime.default,
  });
}

async function start({ archive, kept }: Start): Promise<(text: string) => void> {
  tell({ kind: "stage", text: "Unpacking…", share: 0.05 });
  const files = await unpacked(archive);
  tell({ kind: "stage", text: "Starting Python…", share: 0.15 });
  const python = await startPython(files);
  for (const [name, content] of files) {
    if (!name.startsWith("site-packages/")) continue;
    python.FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    python.FS.writeFile(`/${name}`, content, { canOwn: true });
  }
  tell({ kind: "stage", text: "Reading the rules…", share: 0.45 });
  const begin = python.runPython(`
import sys
sys.path.append("/site-packages")
sys.dont_write_bytecode = True
from designlab.sharing.publishing.page_kernel import PageKernel
lambda game, kept, post: PageKernel(game.to_bytes(), kept, post).receive`);
  return begin(files.get("game"), kept, post);
}

const fail = (error: unknown) =>
  tell({ kind: "failed", text: `${error}`.trim().split("\n").slice(-3).join(" ") });

// The page sends nothing more until it has been told what to show.
self.onmessage = ({ data }) =>
  start(data).then((receive) => {
    self.onmessage = (event) => receive(event.data);
  }, fail);
