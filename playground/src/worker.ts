// The engine's own thread. It answers one message at a time.
import { Engine } from "./engine";
import type { Call, Reply } from "./remote";

const reply = (message: Reply): void => self.postMessage(message);
const starting = fetch("engine.wasm")
  .then(response => response.arrayBuffer())
  .then(wasm => Engine.start(wasm, reply));
starting.catch(() => reply({ failure: "download" }));

self.onmessage = ({ data }: MessageEvent<Call>) => {
  starting
    .then(engine => reply({
      result: data.method === "run" ? engine.run(data.job)
        : data.method === "check" ? engine.check(data.sources) : engine[data.method](),
    }))
    .catch(() => reply({ failure: "run" }));
};
