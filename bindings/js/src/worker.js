// Runs the WebAssembly program, and is the host that it calls for requests and files.

import { Go, digests } from "./generated.js";

const scope = /** @type {any} */ (globalThis);
const nodeModule = scope.process?.getBuiltinModule;
/** @type {MessagePort} */
const port = nodeModule?.("node:worker_threads").parentPort ?? scope;

/** @type {string[]} */
const inbox = [];
/** @type {(value?: unknown) => void} */
let wake = () => {};
/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const files = new Map();
/** @type {string | undefined} */
let folder;
/** @type {Promise<void> | undefined} */
let running;

port.onmessage = ({ data: message }) => {
  folder = message.data;
  inbox.push(message.requests);
  wake();
  running ??= run().catch(fail);
};

scope.kelsoHost = {
  async receive() {
    while (inbox.length === 0) await new Promise((resolve) => (wake = resolve));
    return inbox.splice(0).join("\n");
  },
  send: (/** @type {string} */ answer) => port.postMessage({ answer }),
  load: async (/** @type {string} */ name) => (name in digests ? load(name).catch(fail) : null),
};

async function run() {
  // The program is stored compressed, so that it is small from any web server.
  const packed = new Blob([await read("program.gzip")]);
  const program = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const go = new Go();
  await go.run((await WebAssembly.instantiate(program, go.importObject)).instance);
  throw new Error("the engine has stopped");
}

/**
 * Has the worker ended. The program is left waiting: without its file it would play on, but differently.
 * @param {Error} error
 * @returns {Promise<never>}
 */
function fail(error) {
  port.postMessage({ failure: error.message });
  return new Promise(() => {});
}

/** @param {string} name */
function load(name) {
  const file = files.get(name) ?? read(name);
  files.set(name, file);
  return file;
}

/**
 * Reads a file of this very build: neither a damaged one, nor a server's error page, nor a cache's old copy.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(name) {
  const address = folder ? new URL(name, folder) : new URL(`./data/${name}`, import.meta.url);
  const integrity = `sha256-${digests[name]}`;
  try {
    if (address.protocol === "file:") {
      const bytes = await nodeModule("node:fs/promises").readFile(address);
      if (nodeModule("node:crypto").hash("sha256", bytes, "base64") === digests[name]) return bytes;
      throw new Error("it is damaged, or of another version");
    }
    const response = await fetch(address, { integrity }).catch(() => fetch(address, { integrity, cache: "reload" }));
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load ${address}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
