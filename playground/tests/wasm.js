// The WebAssembly build against the native one, on every rule of the catalogue and of the language's tests.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { build, check, finish } from "./harness.js";
import { startEngine } from "./node-engine.js";

const engine = await startEngine(build);
const WITHOUT_Z3 = /countout: note: Z3 is missing.*\n/g;
// These are answered at a smaller size by their `expect` lines.
const SLOW_BY_DEFAULT = /leduc|pirates|pig\./;

function compare(path, verb, controls = {}, bindings = []) {
  const folder = dirname(path), rule = basename(path);
  const names = readdirSync(folder).filter(name => name === rule || name.endsWith(".lua"));
  const files = Object.fromEntries(names.map(name => [name, readFileSync(`${folder}/${name}`)]));
  const flags = Object.entries(controls).map(([name, value]) => `--${name}=${value}`);
  const native = spawnSync(`${build}/countout`, [verb, rule, ...bindings, ...flags], { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
  const { status, output, messages } = engine.run({ verb, rule, files, controls, bindings });
  // A 32-bit build stores fewer people.
  const wanted = native.stderr.replace("2000000000", "1000000000");
  check(`${verb} ${path}`, [status, output, messages.replace(WITHOUT_Z3, "")], [native.status, native.stdout, wanted]);
  return status;
}

const rulesIn = folder => readdirSync(folder, { recursive: true }).filter(name => name.endsWith(".rule")).map(name => `${folder}/${name}`);

for (const path of ["rules", "tests/language", "tests/huge"].flatMap(rulesIn)) check(`${path} passes`, compare(path, "test"), 0);
for (const path of rulesIn("rules").filter(name => !SLOW_BY_DEFAULT.test(name))) compare(path, "run");
for (const path of rulesIn("tests/errors")) compare(path, "run");
for (const verb of ["trace", "draw"]) compare("rules/josephus.rule", verb);
for (const verb of ["explain", "export"]) compare("rules/games/kuhn-poker.rule", verb);
compare("rules/josephus.rule", "run", { show: "prime(n), is_prime(2^127 - 1), divisors(2^67 - 1), factorial(30)" });

// A game that is held answers as one that is solved afresh, and searches its states only once.
for (const [rule, bindings, game] of [["kuhn-poker", [], {}], ["beans", ["players=4", "beans=70"], {}], ["pig", [], {}],
  ["beans", ["players=3", "beans=10", "player2=strong_gratitude"], { show: "take" }]]) {
  const jobs = [["play", { as: "2", hand: "3" }], ["run", game], ["report", {}], ["explain", { move: "1" }], ["draw", game], ["play", { as: "1" }], ["run", game]]
    .map(([verb, controls]) => ({ verb, rule, bindings, files: {}, controls: { format: verb === "draw" ? "svg" : "json", ...controls }, input: "1\n" }));
  const afresh = jobs.map(job => engine.run(job));
  check(`${rule} has every view`, afresh.map(({ status }) => status), jobs.map(() => 0));
  jobs.forEach((job, index) => check(`${job.verb} of ${rule}, held`, engine.run({ ...job, game }), afresh[index]));
}
const held = { verb: "run", rule: "beans", bindings: ["players=3", "beans=10"], files: {}, controls: {}, game: { stats: "" } };
check("a held game is solved once", [held, held].map(job => /one solution for several/.test(engine.run(job).messages)), [false, true]);
finish();
