// What Emscripten makes of the library and bridge.c.
declare module "countout-engine" {
  type Kind = "number" | "string";

  export interface Module {
    HEAPU8: Uint8Array;
    ccall(name: string, gives: "string", takes: Kind[], values: (number | string | null)[]): string;
    ccall(name: string, gives: "number" | null, takes: Kind[], values: (number | string | null)[]): number;
    addFunction(work: (...values: number[]) => number | void, signature: string): number;
    UTF8ToString(at: number): string;
    FS: {
      mkdir(path: string): void;
      chdir(path: string): void;
      readdir(path: string): string[];
      unlink(path: string): void;
      writeFile(path: string, contents: string | Uint8Array): void;
      readFile(path: string, options: { encoding: "utf8" }): string;
    };
  }

  export default function create(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Module>;
}

// The same for Z3, whose own typed wrapper answers only through threads.
declare module "z3-solver/build/z3-built.js" {
  import type { Module } from "countout-engine";

  export default function create(options: { locateFile(): string; INITIAL_MEMORY: number }): Promise<Module>;
}
