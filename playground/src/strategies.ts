// A menu for each seat of a game, which writes that seat's strategy into the `with` box.
import { html } from "../player/elements";
import type { Description } from "./engine";
import type { Work } from "./work";

/** The Lua tab shows this until it has something of the user's. It is loaded once it is changed, or picked. */
export const FIRST_LUA = `-- A temperament to change. Pick it from a player's menu.
-- He wants first to live, and then that the next player lives.
neighbourly = {}

function neighbourly.prefer(me, game)
    return game.survives(me), game.survives(me + 1)
end
`;

const LIBRARY = ["spiteful", "selfish", "weak_noble", "strong_noble", "weak_gratitude", "strong_gratitude", "reciprocal"];
const MOST_SEATS = 12;

export function seatMenus(work: Work, description: Description, change: (changes: (work: Work) => Partial<Work>) => void): HTMLElement[] {
  const own = Array.from((work.lua.trim() || FIRST_LUA).matchAll(/^(\w+) = \{/gm), match => match[1] ?? "");
  const names = ["random", ...work.rule.includes("temperaments.lua") ? LIBRARY : [], ...own];
  const given = new Map([...description.params, ...work.params]), seating = /^(?:circle|line) of (\w+)\s*$/m.exec(work.rule)?.[1] ?? "2";
  const seats = description.isGame ? Math.min(MOST_SEATS, Number(given.get(seating) ?? seating) || 0) : 0;
  return Array.from({ length: seats }, (_, index) => {
    const setting = `player${index + 1}`, binding = new RegExp(`\\b${setting}\\s*=\\s*(\\w+(?:\\([^)]*\\))?)[\\s,;]*`), picked = binding.exec(work.with)?.[1] ?? "";
    const menu = html("select", { "aria-label": `Strategy of player ${index + 1}` },
      ...[...new Set(["", ...names, picked])].map(name => html("option", { value: name }, name || "as the rule says")));
    menu.value = picked;
    menu.addEventListener("change", () => change(latest => ({
      with: `${latest.with.replace(binding, "")} ${menu.value && `${setting}=${menu.value}`}`.trim(),
      ...own.includes(menu.value) && !latest.lua.trim() && { lua: FIRST_LUA },
    })));
    return html("label", {}, `player ${index + 1}`, menu);
  });
}
