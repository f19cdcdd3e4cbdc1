// Fuzzes the reading of links, in Chromium. After the build folder may come the seconds to go on for, and a seed.
import { execSync } from "node:child_process";
import { browser } from "./chromium.js";
import { check, finish } from "./harness.js";

const seconds = Number(process.argv[3] ?? 0), firstSeed = Number(process.argv[4] ?? 1);
const page = await browser.newPage();
await page.addScriptTag({
  content: execSync("esbuild --bundle --global-name=product", {
    encoding: "utf8", input: 'export * from "./playground/src/link"; export * from "./playground/src/work";',
  }),
});

/** Runs in the page. Returns how each link fared, and the first few that fared wrongly. */
async function tryLinks(seed) {
  const below = bound => (seed = (seed * 48271) % 2147483647) % bound;
  const pick = items => items[below(items.length)];
  const several = (most, make) => Array.from({ length: below(most) }, make);
  const PIECES = ["circle of n\n", "n", "=", "10^18", "..", " ", '"', "“", "[", "(", ")", ",", "\\", "\0", "\r\n", "#", "%20",
    "<b>", "../", "__proto__", "é", "😀", "\ud800", 'use "mine.lua"'];
  const text = () => several(12, () => pick(PIECES)).join("");
  const anything = () => pick([null, undefined, 7, true, text(), [], {}, [text()], [[text()]], [[text(), 7]], [[text(), text()]]]);
  const open = link => product.readFragment(link).then(
    work => product.jobOf(work, "run", true) && JSON.stringify(work),
    error => /^This link is (damaged|from a later)/.test(error.message) ? "refused" : `threw ${error}`);

  const fates = { whole: 0, mended: 0, refused: 0, wrong: [] };
  for (let i = 0; i < 200; i++) {
    const work = {
      name: text(), rule: text(), lua: text(), params: several(3, () => [text(), text()]),
      with: text(), show: text(), where: text(), view: pick(product.VIEWS),
    };
    const link = await product.writeFragment(work), at = below(link.length);
    const reshaped = below(9) ? { ...work, [pick(Object.keys(work))]: anything() } : anything() ?? null;
    // A link, the work that it may open as, and whether it may be refused instead.
    for (const [tried, meant, mayFail] of [
      [link, work, false],
      [`${link.slice(0, at)}${pick(["%0A", "%0d%0a", "%20", "\n"])}${link.slice(at)}${pick([".", ")", ">"])}`, work, false],
      [link.slice(0, at), work, true],
      [link.slice(0, at) + pick([pick(link), pick(PIECES), ""]) + link.slice(at + below(3)), work, true],
      [await product.writeFragment(reshaped), reshaped, true],
    ]) {
      const got = await open(tried);
      if (got === JSON.stringify(meant)) fates[tried === link ? "whole" : "mended"]++;
      else if (got === "refused" && mayFail) fates.refused++;
      else fates.wrong.push(`${tried} gave ${got}`);
    }
  }
  return fates;
}

const end = Date.now() + 1000 * seconds;
let seed = firstSeed;
do {
  const { whole, mended, refused, wrong } = await page.evaluate(tryLinks, seed);
  check(`seed ${seed}: a link opens as it was meant, or is refused`, wrong.slice(0, 3), []);
  check(`seed ${seed}: links fare in every way`, whole >= 200 && mended >= 200 && refused >= 200);
  seed++;
} while (Date.now() < end);
console.log(`${1000 * (seed - firstSeed)} links`);
await browser.close();
finish();
