// Each example, as the gallery opens it, must answer and draw with no error. With TIMED set, it gives the slowest.
import { execSync } from "node:child_process";
import { build, check, finish } from "./harness.js";
import { startEngine } from "./node-engine.js";

const bundle = execSync("esbuild --bundle --format=esm", { input: 'export * from "./playground/src/openings"; export * from "./playground/src/work";' });
const { gameJobOf, jobOf, openingOf } = await import(`data:text/javascript;base64,${bundle.toString("base64")}`);
const engine = await startEngine(build), times = [];

for (const example of engine.examples()) {
  const work = openingOf(example), began = performance.now();
  const { isGame } = engine.check(jobOf(work, "run", false)).description;
  const jobs = isGame ? [/^show/m.test(work.rule) ? "run" : "report", "draw", "explain"].map(verb => gameJobOf(work, verb))
    : [jobOf(work, "run", true), jobOf(work, "draw", true, { format: "svg" })];
  for (const job of jobs) {
    const { status, messages } = engine.run(job);
    check(`${job.verb} ${example.name}`, status ? messages : "", "");
  }
  times.push([(performance.now() - began) / 1000, example.name]);
}
if (process.env.TIMED) {
  const slowest = times.sort((a, b) => b[0] - a[0]).slice(0, 3).map(([seconds, name]) => `${name} ${seconds.toFixed(2)} s`);
  console.log(`The slowest examples to answer and draw: ${slowest.join(", ")}`);
}
finish();
