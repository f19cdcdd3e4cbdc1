// A piece of work: all that is saved, and all that a link holds.
import type { Job, Sources } from "./engine";

export const VIEWS = ["animation", "picture", "guess", "derive", "prove", "find", "explain", "play"] as const;
export type View = typeof VIEWS[number];
export const LUA_FILE = "mine.lua";

export interface Work {
  name: string;
  rule: string;
  lua: string;
  /** Names and values, of the params that have been given another than their own. */
  params: [string, string][];
  /** Further bindings, such as `player1=weak_noble`. */
  with: string;
  show: string;
  where: string;
  view: View;
  /** In a pupil's link: the seat that it opens in, with all else hidden. */
  seat?: string;
}

export function newWork(name: string, rule: string): Work {
  return { name, rule, lua: "", params: [], with: "", show: "", where: "", view: "animation" };
}

/** Work from outside, or undefined if it is not of the right shape. */
export function readWork(value: unknown): Work | undefined {
  const { name, rule, lua, params, with: more, show, where, view, seat } = { ...value as Work };
  const isText = (part: unknown): boolean => typeof part === "string";
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(isText);
  const isSound = [name, rule, lua, more, show, where].every(isText) && Array.isArray(params) && params.every(isPair)
    && (seat === undefined || isText(seat));
  return isSound && VIEWS.includes(view) ? { name, rule, lua, params, with: more, show, where, view, ...isText(seat) && { seat } } : undefined;
}

export function fileName(work: Work, ending: string): string {
  return (/^\w[\w-]{0,60}$/.test(work.name) ? work.name : "mine") + ending;
}

/** The Lua is loaded whether or not the rule has a `use` line for it. */
export function sourcesOf(work: Work): Sources {
  const rule = fileName(work, ".rule"), hasLua = work.lua.trim() !== "";
  const isUsed = new RegExp(`^[^#\\n]*\\buse\\s*["“]${LUA_FILE}`, "im").test(work.rule);
  return {
    rule,
    files: { [rule]: work.rule, ...hasLua && { [LUA_FILE]: work.lua } },
    controls: hasLua && !isUsed ? { use: LUA_FILE } : {},
  };
}

/** Whether two differ in nothing but how they are looked at. */
export function isSameWork(a: Work, b: Work): boolean {
  const [first, second] = [a, b].map(work => JSON.stringify([work.name, work.rule, work.lua, work.params, work.with, work.show, work.where]));
  return first === second;
}

/** A value that begins with a quote, a bracket or a call is an expression, as in the rule's own `param` line. */
export function bindingsOf(work: Work): string[] {
  const params = work.params.map(([name, value]) => `${name}${/^\s*(["“[]|\w+\()/.test(value) ? " " : ""}=${value}`);
  const more = work.with.split(/[\s,;]+(?=\w+(?:\[\w+\])?\s*=(?!=))(?![^(]*\))/);
  return [...more, ...params].map(binding => binding.trim()).filter(Boolean);
}

/** Whether a binding gives a range or a list of values. */
export const isSwept = (work: Work): boolean => bindingsOf(work).some(binding => /\.\.|^\w+=(\w+,)+\w+$/.test(binding));

/** With `asks`, the job has the work's question too. */
export function jobOf(work: Work, verb: string, asks: boolean, controls: Record<string, string> = {}): Job {
  const sources = sourcesOf(work);
  const question = Object.entries(asks ? { show: work.show, where: work.where } : {}).filter(([, text]) => text.trim());
  return {
    ...sources, verb, bindings: bindingsOf(work),
    controls: { ...sources.controls, ...Object.fromEntries(question), ...controls },
  };
}

/** The same for a verb whose answer comes as JSON, from the one solution of a game. */
export function gameJobOf(work: Work, verb: string, controls: Record<string, string> = {}): Job {
  return { ...jobOf(work, verb, verb === "run" || verb === "draw", { format: "json", ...controls }), game: jobOf(work, verb, true).controls };
}
