// The packer writes generated.js: Go's own wasm_exec.js, and then these exports.

export class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The SHA-256 of each file in the data folder, in base64. */
export const digests: Record<string, string>;
