// The engine's own thread. It answers one message at a time, in order.
import { Engine } from "./engine";
import type { Call, Reply } from "./remote";

const reply = (message: Reply): void => self.postMessage(message);
const starting = fetch("engine.wasm")
  .then(response => response.arrayBuffer())
  .then(wasm => Engine.start(wasm, reply));
starting.catch(() => reply({ failure: "download" }));
let hasZ3 = false, queue = Promise.resolve();

async function fetchZ3(engine: Engine): Promise<boolean> {
  reply({ progress: "fetching Z3" });
  const solve = await import("./z3").then(({ startZ3 }) => startZ3()).catch(() => undefined);
  if (solve) engine.useSolver(solve);
  reply(solve ? { progress: "" } : { failure: "z3" });
  return solve !== undefined;
}

async function answer(call: Call): Promise<void> {
  const engine = await starting;
  if (call.method === "run" && call.job.needsZ3 && !(hasZ3 ||= await fetchZ3(engine))) return;
  reply({ result: call.method === "run" ? engine.run(call.job) : call.method === "check" ? engine.check(call.sources) : engine[call.method]() });
}

self.onmessage = ({ data }: MessageEvent<Call>) => {
  queue = queue.then(() => answer(data)).catch(() => reply({ failure: "run" }));
};
