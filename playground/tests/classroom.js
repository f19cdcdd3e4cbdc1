// What a class relies on: that no work is lost, no hidden move is shown, and no answer is stale.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { browser } from "./chromium.js";
import { check, finish } from "./harness.js";
import { bytesServed, choose, downloaded, expectText, fill, home, linkTo, openExample, page, press, retype, shoot, visit } from "./visitor.js";

const work = (rule, more = {}) => linkTo({ name: "it", rule, lua: "", params: [], with: "", show: "", where: "", view: "picture", ...more });
const example = path => readFileSync(`rules/${path}.rule`, "utf8");
const textOf = selector => page.locator(selector).innerText();

async function audit(name) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
  check(`${name} is accessible`, violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`), []);
}

await visit();
await retype("Rule", "circle of 5\ncount every 2");
await expectText("rule A", "#answer dd", /^3$/);
await audit("the first screen");
check("the first screen is under 1.5 MB", bytesServed() < 1.5e6);
const other = await page.context().newPage();
await other.goto(home);
await other.locator("#answer dd").waitFor();
await other.getByRole("textbox", { name: "Rule", exact: true }).fill("circle of 6\ncount every 2");
await other.close();
await page.reload();
await expectText("the first tab keeps its own", "#answer dd", /^3$/);
await openExample("emperor");
await press("My work");
await expectText("two tabs leave two drafts", "#work", /^(?=.*circle of 5)(?=.*circle of 6)/s);
await page.locator("#work article", { hasText: "circle of 5" }).getByRole("button", { name: "josephus" }).click();
await fill("Name", "five");
await press("My work");
await page.locator("#work article", { hasText: "five" }).getByRole("button", { name: "Delete" }).click();
await page.keyboard.press("Escape");
await openExample("emperor");
await expectText("a deleted draft is not called kept", "#notice", /not stored/);
const [saved] = await Promise.all([page.waitForEvent("download"), press("Save it as a file")]);
check("and can be saved", [saved.suggestedFilename(), readFileSync(await saved.path(), "utf8")], ["five.rule", "circle of 5\ncount every 2"]);

await fill("n", "1..8");
await press("Download b-file");
const [joined] = await Promise.all([page.waitForEvent("download"), press("Join the lists into one sequence")]);
check("a b-file of lists", readFileSync(await joined.path(), "utf8"), /^1 1\n2 1\n3 2\n4 2\n/m);
await page.goto(work("circle of 7\ncount every 2"));
await expectText("a link", "#answer dd", /^7$/);
await page.goBack();
await expectText("Back returns to the work before it", "#answer", /8 rows/);
await press("My work");
await page.setInputFiles("#work input", [{ name: "own.rule", mimeType: "text/plain", buffer: Buffer.from("\ufeffshow twice(4)", "utf16le") },
  { name: "mine.lua", mimeType: "text/plain", buffer: Buffer.from("function twice(x) return 2 * x end") }]);
await expectText("files are opened", "#answer", /\b8\b/);
await page.evaluate(() => { Storage.prototype.setItem = () => { throw new Error("full"); }; });
await retype("Rule", "circle of 9");
await press("New");
await expectText("nor is one that storage refused", "#notice", /not stored.*Save it as a file/);

// With this seed player 1 has card 1, and checks.
await page.goto(work(example("games/kuhn-poker"), { with: "seed=7", view: "play" }));
await fill("Your seat", "2");
await press("New game");
await expectText("a seat sees its own card", "#view", /You see two = 2/);
check("and nothing else", !/one = \d|wins/.test(await textOf("#results")));
await page.keyboard.press("Control+Enter");
await press("Run");
await choose("Picture");
await expectText("a game's tree", ".tree", /player 1, who sees only/);
await press("Fold all");
check("folds", await page.locator(".tree details[open]").count(), 1);
await audit("a tree");
await choose("Play a seat");
await expectText("the game goes on", "#view", /You see two = 2/);
await audit("a seat");
await shoot("seat");
await press("check");
await expectText("who won", ".outcome", /^You win 1\.$/);
await press("New game");
await press("check");
await expectText("a score", "#view", /After 2 games, your score is 2/);
await press("How would the solver play?");
await expectText("and why", "#view", /Move 1: player 1/);
await press("Copy a pupil's link");
await visit(await page.getByRole("textbox", { name: "Link" }).inputValue());
await expectText("a pupil's link opens in the seat", "#view", /You see two = 2/);
check("with all else hidden", !/one = \d|prefer/.test(await textOf("body")));

// Player 1 of three, with ten beans, has 1..8 to choose from, and the third is told only what is left.
await visit(work(example("beans"), { params: [["players", "3"], ["beans", "10"]], view: "play" }));
await fill("Your seat", "3");
await press("New game");
await expectText("the third seat feels the sack", "#view", /You see left = \d+\./);
check("and learns no take, nor his best", !/take|best|chooses/.test(await textOf("#results")));
await page.goto(work("line of 2\neach has x = 0\neach p chooses x[p] in 1..2\nprefer x[1] == x[2]"));
await expectText("a matrix", "#view .matrix tbody tr:first-child", /^11\*, 1\*0, 0$/);

// Advent of Code 2018, day 9, gives 8317.
await visit(work(example("circles/marble-game"), { params: [["players", "10"], ["marbles", "1618"]] }));
await expectText("a rule's own column", "#answer dd", /^8317$/);
await fill("marbles", "25");
check("no old answer stays", await textOf("#answer"), /^(?!.*8317)/s);
await press("Reset players");
check("nor is downloaded", await downloaded("CSV"), /\r\n32\r\n/);
check("a box is reset", await page.locator("#params .changed").count(), 0);
await page.goto(work('param kids = words("Ann Bob Cy Di")\ncircle of kids', { show: "alive" }));
await fill("kids", 'words("Ann Bob Cy Di Ed")');
await expectText("a box holds an expression", "#answer dd", /^5$/);
await page.goto(work(example("josephus"), { params: [["n", "100"], ["k", "2"]], view: "guess" }));
await expectText("a guess sets the size aside", "#view", /OEIS.*only a conjecture/s);
await expectText("and is typeset", "#view .katex annotation", /a\(n\) = 2\(n - 2\^\{j\}\) \+ 1/);
await page.context().route("**/z3.wasm", route => route.abort());
await choose("Prove");
await expectText("without Z3 there is the command", "#view", /could not be downloaded.*countout prove it\.rule/s);
await page.context().unroute("**/z3.wasm");
await choose("Guess");
await press("Try to prove it");
await expectText("with Z3 a guess is proved", "#view h2", /A theorem/);
await choose("Prove");
await expectText("and a claim", "#view", /proved, by strong induction/);
await page.waitForSelector("#view .katex-display");
check("each formula is sound LaTeX", await page.locator(".katex-error").count(), 0);
await audit("a proof");
await retype("Rule", "param n = 5\ncircle of n\ncount every 2\nprove survivor < 10^12 for n = 1..");
await expectText("a claim is refuted far out", "#view", /false at.*1049755813888/s);
await page.goto(work(example("josephus")));
await choose("Find");
await fill("Terms", "1, 1, 3, 3, 1, 1, 3, 3, 9, 9, 11");
await page.keyboard.press("Enter");
await expectText("find", "#view", /bouncing line/);
await fill("k", "1 +");
await expectText("a mistake in a box", "#answer", /^In a param's box/);
await fill("k", "2");
await fill("show", "1..10^9");
await expectText("a limit names no flag", "#answer", /^(?!.*--).*error/s);

for (const [rule, more, wanted] of [["param n = 1", { params: [["n", "1..10^15"]], where: "n * n == 49", show: "n + 100" }, /107.*found so far/s],
  ['let x = 0\nprint "begun"\nrepeat while x >= 0 { x += 1 }', {}, /begun.*found so far/s]]) {
  await page.goto(work(rule, more));
  await expectText("long work", "#progress", /Working/);
  await press("Stop");
  await expectText("what was found is shown", "#answer", wanted);
}
await page.goto(work('print "😀😀", 7 / 0'));
await expectText("an error at run time is underlined", ".cm-lintRange-error", /^7 \/ 0$/);
await page.goto(work("circle of 5\ncount every 2\nexpect survivor is 4"));
await expectText("as is a failed expect", ".cm-lintRange-error", /survivor/);
await page.goto(work("show f(1)", { lua: "function f(x)\n  return f(x + 1)\nend" }));
await choose("mine.lua");
await expectText("and runaway Lua", "#lua-editor .cm-lintRange-error", /f\(x/);

await press("Examples");
await fill("Find", "zebra crossing");
await expectText("a search that finds nothing", "#gallery", /No example has/);
await fill("Find", "kuhn poker");
await expectText("and one that does", "#gallery", /kuhn-poker playable/);
await page.waitForSelector("#gallery img[src]");
await audit("the gallery");
await fill("Find", "");
await press("beans");
await page.getByRole("combobox", { name: "Strategy of player 2" }).selectOption("neighbourly");
await expectText("a strategy from a menu", "#view", /player 2 \(neighbourly\)/);
await shoot("explain");
await press("Tour");
for (const wanted of [/^7$/, /64 rows/]) {
  await expectText("the tour", wanted.test("7") ? "#answer dd" : "#answer", wanted);
  await press("Go on");
}
await press("Leave the tour");
await press("Manual");
await fill("Search", "halving");
await audit("the manual");
await shoot("manual");
await page.locator("#manual pre:has-text('# halving.rule') + button").click();
await expectText("the manual's examples open", "#answer dd", /^19$/);

// A draft as release 2.0 stored it.
await visit();
await page.waitForSelector("#answer dd");
await page.evaluate(text => localStorage.setItem("countout.v1.draft.1", text), readFileSync("playground/tests/release-2.draft", "utf8"));
await press("My work");
await page.locator("#work").getByRole("button", { name: "kept", exact: true }).click();
await expectText("a draft of release 2.0 opens whole", "#answer", /^n7twice\(survivor\)14$/);

await visit(work(example("josephus"), { params: [["n", "1..64"]] }), { viewport: { width: 320, height: 900 }, colorScheme: "dark", isMobile: true });
await page.waitForSelector("#view img");
await press("Zoom in");
await page.waitForFunction(() => /scale\(2/.test(document.querySelector("#view img").style.transform));
check("nothing is cut off", await page.evaluate(() => document.documentElement.scrollWidth), 320);
check("a link opens on its result", (await page.locator("#answer").boundingBox()).y < (await page.locator("#sources").boundingBox()).y);
await audit("a phone in the dark");
await shoot("narrow");
await page.context().route("**/engine.wasm", route => route.abort());
await page.reload();
await expectText("a failed download", "#notice", /could not be downloaded/);

await browser.close();
finish();
