// The interpreter, as WebAssembly. Each call runs to its end, so a page keeps it in a worker.
import create, { type Module } from "countout-engine";

/** Files to put in the working folder, and the one of them that is the rule. */
export interface Sources { rule: string; files: Record<string, string | Uint8Array>; controls: Record<string, string> }
export interface Job extends Sources {
  verb: string;
  bindings: string[];
  input?: string;
  /** For a game: the controls of its question. Jobs that agree in those share one solution. */
  game?: Record<string, string>;
  needsZ3?: boolean;
}
export interface Result { status: number; output: string; messages: string }
export interface Description { isGame: boolean; chooses: boolean; seats: boolean; params: [string, string][] }
export interface Verdict { messages: string; description?: Description }
export interface Example { name: string; folder: string; text: string }
export interface Word { word: string; kind: string; forms: string[][] }

/** As countout.h numbers them. */
const enum Topic { Words = 2, Forms = 3, Params = 4, Traits = 7 }

const MOST_OUTPUT_BYTES = 100 << 20;
/** So much is passed on as it is written, to be shown if the run is stopped. */
const MOST_PARTIAL_BYTES = 1 << 18;
const PROGRESS_MILLISECONDS = 100;
const LIMIT_STATUS = 4;
/** The controls that may change while a game is held. */
const VIEW_CONTROLS = ["format", "move", "as", "hand"];

export type News = { progress: string } | { stream: number; text: string };

export class Engine {
  private readonly handle: number;
  /** A second handle, which holds the latest game; and what that was made from. */
  private readonly holder: number;
  private held = "";
  private readonly callbacks: number[];
  private texts: [string[], string[]] = [[], []];
  private bytesWritten = 0;
  private input = new Uint8Array();
  private toldAt = 0;

  static async start(wasm: ArrayBuffer | Uint8Array, tell: (news: News) => void): Promise<Engine> {
    return new Engine(await create({ wasmBinary: wasm }), tell);
  }

  private constructor(private readonly module: Module, tell: (news: News) => void) {
    module.FS.mkdir("/work");
    module.FS.chdir("/work");
    this.handle = module.ccall("bridge_new", "number", [], []);
    this.holder = module.ccall("bridge_new", "number", [], []);
    const decoders = [new TextDecoder(), new TextDecoder()];
    const write = (_: number, stream: number, at: number, size: number): number => {
      const text = decoders[stream]?.decode(module.HEAPU8.subarray(at, at + size), { stream: true });
      this.texts[stream]?.push(text ?? "");
      if (text && this.bytesWritten < MOST_PARTIAL_BYTES) tell({ stream, text });
      if ((this.bytesWritten += size) > MOST_OUTPUT_BYTES) for (const handle of [this.handle, this.holder]) this.call(handle, "countout_cancel");
      return 0;
    };
    const read = (_: number, at: number, room: number): number => {
      const taken = this.input.subarray(0, room);
      module.HEAPU8.set(taken, at);
      this.input = this.input.subarray(room);
      return taken.length;
    };
    const progress = (_: number, at: number): void => {
      if (performance.now() < this.toldAt + PROGRESS_MILLISECONDS) return;
      this.toldAt = performance.now();
      tell({ progress: module.UTF8ToString(at) });
    };
    this.callbacks = [module.addFunction(write, "iiiii"), module.addFunction(read, "iiii"), module.addFunction(progress, "vii")];
  }

  /** Calls a function of C with a first argument, which is mostly a handle, and any more. */
  private call(handle: number, name: string, ...values: (string | number)[]): number {
    const kinds = values.map(value => typeof value === "string" ? "string" : "number");
    return this.module.ccall(name, "number", ["number", ...kinds], [handle, ...values]);
  }

  private callForText(name: string, ...values: string[]): string {
    return this.module.ccall(name, "string", ["number", ...values.map(() => "string" as const)], [this.handle, ...values]);
  }

  /** The name, value and help of each entry. Those are three pointers in a row. */
  private lookUp(topic: Topic, about: string | 0 = 0): [string, string, string][] {
    const entries: [string, string, string][] = [];
    const first = this.call(this.handle, "countout_look_up", topic, about) / Uint32Array.BYTES_PER_ELEMENT;
    const pointers = new Uint32Array(this.module.HEAPU8.buffer);
    const text = (at: number): string => this.module.UTF8ToString(pointers[at] ?? 0);
    for (let at = first; first && pointers[at]; at += 3) entries.push([text(at), text(at + 1), text(at + 2)]);
    return entries;
  }

  private namesIn(folder: string): string[] {
    return this.module.FS.readdir(folder).filter(name => !name.startsWith(".")).sort();
  }

  private putFiles({ files }: Sources): void {
    for (const name of this.namesIn(".")) this.module.FS.unlink(name);
    for (const [name, contents] of Object.entries(files)) this.module.FS.writeFile(name, contents);
  }

  private prepare(handle: number, controls: Record<string, string>, bindings: string[]): void {
    this.call(handle, "bridge_reset");
    for (const [name, value] of Object.entries(controls)) this.call(handle, "countout_set", name, value);
    for (const binding of bindings) this.call(handle, "countout_bind", binding);
  }

  /** Returns whether the holder has the job's game. */
  private hold({ game, rule, files, bindings, controls }: Job): boolean {
    const key = JSON.stringify([game, rule, files, bindings]);
    if (!game) return false;
    if (key !== this.held) {
      this.prepare(this.holder, game, bindings);
      this.held = !this.call(this.holder, "countout_load", rule) && this.call(this.holder, "countout_hold") ? key : "";
    }
    for (const name of VIEW_CONTROLS) this.call(this.holder, "countout_set", name, controls[name] ?? 0);
    return key === this.held;
  }

  useSolver(solve: (script: string) => string): void {
    let reply = 0;
    const ask = (_: number, script: number): number => {
      const bytes = new TextEncoder().encode(`${solve(this.module.UTF8ToString(script))}\0`);
      this.call(reply, "free");
      reply = this.call(bytes.length, "malloc");
      this.module.HEAPU8.set(bytes, reply);
      return reply;
    };
    this.call(this.handle, "countout_use_solver", this.module.addFunction(ask, "iii"), 0);
  }

  run(job: Job): Result {
    this.putFiles(job);
    const isHeld = this.hold(job);
    if (!isHeld) this.prepare(this.handle, job.controls, job.bindings);
    this.texts = [[], []];
    this.bytesWritten = 0;
    this.input = new TextEncoder().encode(job.input ?? "");
    const status = this.call(isHeld ? this.holder : this.handle, "bridge_run", job.verb, isHeld ? 0 : job.rule, ...this.callbacks);
    if (status && isHeld || this.bytesWritten > MOST_OUTPUT_BYTES) this.held = "";
    const [output = "", messages = ""] = this.texts.map(pieces => pieces.join(""));
    if (this.bytesWritten <= MOST_OUTPUT_BYTES) return { status, output, messages };
    return { status: LIMIT_STATUS, output, messages: "The output passed 100 MB, which is all that the page holds.\n" };
  }

  /** Finds the rule's mistakes, and runs nothing. */
  check(sources: Sources): Verdict {
    this.putFiles(sources);
    this.prepare(this.handle, sources.controls, []);
    const messages = this.call(this.handle, "countout_load", sources.rule) ? this.callForText("countout_message") : "";
    if (messages) return { messages };
    const traits = this.lookUp(Topic.Traits).map(([name]) => name);
    const params = this.lookUp(Topic.Params).map(([name, value]): [string, string] => [name, value]);
    return { messages, description: { isGame: traits.includes("game"), chooses: traits.includes("chooses"), seats: traits.includes("seats"), params } };
  }

  examples(folder = ""): Example[] {
    return this.namesIn(`/rules/${folder}`).flatMap(name =>
      !name.includes(".") ? this.examples(name)
        : !name.endsWith(".rule") ? []
          : [{ name: name.replace(/\.rule$/, ""), folder, text: this.module.FS.readFile(`/rules/${folder}/${name}`, { encoding: "utf8" }) }]);
  }

  words(): Word[] {
    return this.lookUp(Topic.Words).map(([word, kind]) =>
      ({ word, kind, forms: this.lookUp(Topic.Forms, word).map(([form, , help]) => [form, help]) }));
  }
}
