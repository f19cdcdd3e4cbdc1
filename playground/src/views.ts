// The answer, and each of the views under it.
import { button, html } from "../player/elements";
import { Player } from "../player/player";
import { readRun } from "../player/scenes";
import type { Description, Job, Result } from "./engine";
import { saveFiles } from "./my-work";
import { pictureOf } from "./picture";
import { FAILURES } from "./remote";
import { reportOf } from "./report";
import { tablesOf } from "./table";
import { messagesOf, note, preformatted, textField } from "./widgets";
import { fileName, gameJobOf, isSwept, jobOf, newWork, type View, type Work } from "./work";

export interface Scope {
  work: Work;
  description: Description;
  /** If the user stops it, the result is what it had found. */
  run(job: Job): Promise<Result>;
  markLine(line: number): void;
  open(work: Work): void;
  /** The seat for this work, with any game that is under way. */
  seat(): HTMLElement;
}

type Maker = (scope: Scope) => Promise<Node[]>;

type Layout = (result: Result) => Node[];

const asText = (result: Result): Node[] => [...preformatted(result.output), ...messagesOf(result)];

/** A job whose answer is JSON. */
function dataJob({ work, description }: Scope, verb: string, controls: Record<string, string> = {}): Job {
  return description.isGame ? gameJobOf(work, verb, controls) : jobOf(work, verb, true, { format: "json", ...controls });
}

/** What a rule prints comes as it is written, among its rows. */
export const makeAnswer: Maker = async scope => {
  const { work, description } = scope;
  const hasColumns = work.show.trim() !== "" || /^\s*show\b/im.test(work.rule);
  if (!work.show.trim() && /^[^#\n]*\bprint\b/im.test(work.rule)) return asText(await scope.run(jobOf(work, "run", true)));
  if (description.chooses && !hasColumns) return reportOf(await scope.run(dataJob(scope, "report")));
  const result = await scope.run(dataJob(scope, "run"));
  return [...tablesOf(result.output), ...messagesOf(result)];
};

const picture: Maker = async scope => {
  const { work, description } = scope;
  if (description.isGame && !work.show.trim() && !isSwept(work)) return reportOf(await scope.run(dataJob(scope, "draw")));
  const result = await scope.run(jobOf(work, "draw", true, { format: "svg" }));
  return result.output.includes("</svg>") ? pictureOf(result.output, fileName(work, "")) : messagesOf(result);
};

const animation: Maker = async scope => {
  const result = await scope.run(jobOf(scope.work, "draw", false, { format: "html" }));
  if (!result.output.includes("</html>")) return [note("An animation follows one run of up to 400 people. Here is a picture instead."), ...await picture(scope)];
  const run = readRun(new DOMParser().parseFromString(result.output, "text/html"));
  const player: Player = new Player(run, line => setTimeout(() => {
    if (player.element.isConnected) scope.markLine(line);
    else player.pause();
  }));
  player.element.addEventListener("keydown", event => player.takeKey(event));
  player.jump(run.steps.length);
  return [player.element];
};

/** A formula is for every size, so one value for the first param is set aside, unless something is swept. */
function forEverySize({ work, description }: Scope, keepsSweeps: boolean): Work {
  return keepsSweeps && isSwept(work) ? work : { ...work, params: work.params.filter(([name]) => name !== description.params[0]?.[0]) };
}

/** Z3 is large, so it is fetched only when the user asks for a proof. `doubt` is in any answer that a proof could add to. */
async function offeringProof(scope: Scope, job: Job, doubt: string, lay: Layout): Promise<Node[]> {
  const result = await scope.run(job), panel = html("div", { tabindex: -1 }, ...lay(result));
  const prove = (): void => {
    panel.focus();
    panel.replaceChildren();
    void proofOf(scope, job, lay).then(nodes => panel.replaceChildren(...nodes));
  };
  if (result.output.includes(doubt)) panel.prepend(html("p", { class: "controls" }, button("Try to prove it", prove)));
  return [panel];
}

const guess: Maker = scope => offeringProof(scope, jobOf(forEverySize(scope, true), "guess", true, { format: "json" }), "only a conjecture", reportOf);

const derive: Maker = scope => offeringProof(scope, jobOf(forEverySize(scope, false), "derive", false), "only tested",
  result => [html("div", { class: "prose" }, ...asText(result))]);

async function proofOf(scope: Scope, job: Job, lay: Layout = reportOf): Promise<Node[]> {
  const { work } = scope;
  try {
    const result = await scope.run({ ...job, needsZ3: true });
    return lay({ ...result, status: result.output ? 0 : result.status });
  } catch (error) {
    const { message } = error as Error, command = html("code", {}, `countout ${job.verb} ${fileName(work, ".rule")}`);
    return [...preformatted(message, true), ...message === FAILURES.z3
      ? [note("Save the rule, and with the installed program run ", command), button("Save the rule", () => saveFiles(work))] : []];
  }
}

/** The claims are the file's own, whatever the boxes say. */
const prove: Maker = scope => /^\s*prove\b/im.test(scope.work.rule)
  ? proofOf(scope, jobOf({ ...scope.work, params: [], with: "" }, "prove", false, { format: "json" }))
  : Promise.resolve([note("This rule makes no claim yet. Guess can suggest one, or add a line such as ", html("code", {}, "prove survivor <= n for n = 1.."))]);

/** A field, and under it what comes of its value whenever that is entered. */
function asking(label: string, hint: string, action: string, answer: (value: string) => Promise<Node[]>): [HTMLElement, () => Promise<void>] {
  const [field, input] = textField(label, "", hint), results = html("div");
  const form = html("form", { class: "controls" }, field, html("button", {}, action));
  const ask = async (): Promise<void> => {
    results.replaceChildren();
    results.replaceChildren(...await answer(input.value.trim()).catch((error: Error) => preformatted(error.message, true)));
  };
  field.style.flex = "1";
  form.addEventListener("submit", event => {
    event.preventDefault();
    void ask();
  });
  return [html("div", {}, form, results), ask];
}

const find: Maker = scope => Promise.resolve([note("Give the survivors for n = 1, 2, 3 and so on, and get the rules that have them."),
  asking("Terms", "1, 1, 3, 1, 3, 5, 7, 1, 3, 5", "Find rules", async terms => {
    const result = await scope.run({ verb: "find", rule: terms, files: {}, controls: {}, bindings: [] });
    return [...result.output.split("\n\n").flatMap(part => [html("div", { class: "prose" }, ...preformatted(part)),
      ...part.includes("\nexpect") ? [button("Open in the editor", () => scope.open(newWork("found", `${part}\n`)))] : []]), ...messagesOf(result)];
  })[0]]);

const NO_GAME = "No player chooses in this rule. The examples have games, such as beans and kuhn-poker.";

const explain: Maker = async scope => {
  if (!scope.description.isGame) return [note(NO_GAME)];
  const [element, ask] = asking("Which move", "all of them", "Explain it",
    async move => reportOf(await scope.run(dataJob(scope, "explain", move ? { move } : {}))));
  await ask();
  return [element];
};

const play: Maker = scope => Promise.resolve([scope.description.isGame ? scope.seat() : note(NO_GAME)]);

export const VIEW_MAKERS: Record<View, Maker> = { animation, picture, guess, derive, prove, find, explain, play };
