// The playground as a visitor meets it.
import { readFileSync } from "node:fs";
import { browser } from "./chromium.js";
import { check, finish } from "./harness.js";
import { choose, downloaded, expectText, fill, home, linkTo, openExample, page, press, retype, shoot, visit } from "./visitor.js";

await visit();
await expectText("the first screen is answered", "#answer dd", /^31$/);
await expectText("and drawn", "g.survivor", /^31$/);
await expectText("with its running line", ".running", /count every k/);
await shoot("first");
await press("Back");
await expectText("the animation steps", ".status", /Step 40 of 41/);
await page.locator(".cm-line >> text=every").last().hover();
await expectText("help on hover", ".help", /count every K/);

// With a step of 2, the survivor is 2 (n - 2^332) + 1.
await fill("n", "10^100");
await fill("k", "2");
await expectText("n = 10^100", "#answer dd", new RegExp(`^${2n * (10n ** 100n - 2n ** 332n) + 1n}$`));
await page.waitForSelector("#view img");
await shoot("huge");

await fill("n", "1..100000");
await expectText("a long table", "#answer", /100,000 rows/);
await page.locator(".rows").evaluate(pane => pane.scrollTo(0, 1e9));
await expectText("its last row", "#answer tbody tr:last-child", /^10000068929$/);
check("only the rows in sight are laid out", await page.locator("#answer tr").count() < 20);
await fill("n", "1..300");
await choose("Guess");
await expectText("guess", "#view", /2\(n - 2\^\{j\}\) \+ 1/);
await choose("Derive");
await expectText("derive", "#view", /define was/);
check("a CSV file", await downloaded("CSV"), /^n,survivors\r\n1,1\r\n2,1\r\n3,3\r\n/);
check("a b-file", await downloaded("b-file"), /^1 1\n2 1\n3 3\n/m);
check("an SVG file", await downloaded("SVG"), /<svg /);
await fill("n", "1..40");
await fill("k", "1..30");
await choose("Picture");
await expectText("two sweeps", "#answer", /1,200 rows/);
await page.waitForSelector("#view:not([aria-busy]) img");
await shoot("heat-map");

await retype("Rule", "circle of 41\ncount evry 3\n");
await expectText("a mistake is underlined", ".cm-lintRange-error", /evry|3/);
await expectText("and told", "#answer", /josephus\.rule:2:/);
await shoot("error");
await retype("Rule", "circle of 41\ncount ");
await page.keyboard.type("eve");
await expectText("completion", ".cm-tooltip-autocomplete", /every/);
await page.keyboard.type("ry 3");
await expectText("the repair is answered", "#answer dd", /^31$/);
check("and not underlined", await page.locator(".cm-lintRange-error").count(), 0);

await page.reload();
await expectText("work survives a reload", "#rule-editor .cm-content", /^circle of 41count every 3$/);
await retype("Rule", "let x = 0\nrepeat while x >= 0 { x = x + 1 }\nshow x");
await expectText("long work shows progress", "#progress", /Working, 1\.\d s/);
await press("Stop");
await expectText("an endless rule is stopped", "#answer", /Stopped/);

// Of three players with ten beans, the second lives if the first takes 5, 6 or 7.
await press("Examples");
await expectText("the gallery tells stories", "#gallery", /Flavius Josephus is said/);
await page.waitForSelector("#gallery img[src]");
await shoot("gallery");
await press("beans");
await expectText("the earlier work is kept", "#notice", /kept/);
await fill("players", "3");
await fill("beans", "10");
await choose("mine.lua");
await retype("Lua", "devoted = {}\n\nfunction devoted.prefer(me, game)\n    return game.survives(me + 1), game.survives(me)\nend\n");
await fill("with", "player1=devoted");
await fill("show", "best(1), survivors");
await expectText("a Lua temperament", "#answer", /best\(1\)5 6 7survivors2/);
await choose("Play a seat");
await press("New game");
await press("Hint");
await expectText("a hint", "#view", /equally good: 5\.\.7|equally good: 5, 6, 7/);
await shoot("beans");
await press("6");
await expectText("the game is played out", "#view", /The game is over/);

await press("Copy link");
const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
await openExample("josephus");
await press("My work");
check("both drafts are there", await page.getByRole("button", { name: "Delete" }).count(), 2);
await visit(link);
await expectText("a link opens on its view", "#view-tabs [aria-selected=true]", /Play a seat/);
await choose("Derive");
await expectText("a link in a fresh profile", "#answer", /best\(1\)5 6 7survivors2/);
await page.goto(home + readFileSync("playground/tests/release-2.link", "utf8").trim());
await expectText("a link of release 2.0", "#answer", /^survivor31$/);
for (const [damaged, wanted] of [[link.slice(0, -9), /damaged/], [`${home}#v2.abc`, /later release/],
  [linkTo({ rule: 5 }), /damaged/], [linkTo("x".repeat(5e6)), /damaged/]]) {
  await page.goto(damaged);
  await expectText("a link that cannot be opened", "#notice", wanted);
  await press("Close");
}

const hostile = "<img src=x onerror=alert(1)>";
const rule = `# ${hostile}\nparam who = ["a"]\nline of who\nremove first`;
await visit(linkTo({ name: hostile, rule, lua: "", params: [["who", `["${hostile}", "</script>"]`]], with: "", show: "order", where: "", view: "animation" }));
await expectText("a stranger's text stays text", "#answer dd", /^<img src=x onerror=alert\(1\)> <\/script>$/);
await page.waitForSelector(".stage");
check("and makes no element", await page.locator("img[onerror]").count(), 0);

await visit(home, { viewport: { width: 375, height: 1000 }, colorScheme: "dark", isMobile: true });
await expectText("on a phone", "g.survivor", /^31$/);
check("nothing is wider than the phone", await page.evaluate(() => document.documentElement.scrollWidth), 375);
await shoot("phone");
const reached = new Set();
for (let i = 0; i < 40; i++) {
  await page.keyboard.press("Tab");
  reached.add(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
}
check("the keyboard reaches each part", ["Examples", "Rule", "Run", "Download CSV", "Animation", "Next", "Licences"].filter(name => !reached.has(name)), []);

await browser.close();
finish();
