// The page that `draw` writes.
import { execFileSync } from "node:child_process";
import { browser } from "./chromium.js";
import { build, check, finish } from "./harness.js";

const page = await browser.newPage();
page.on("pageerror", error => check("no script fails", error.message, ""));

async function open(...question) {
  const text = execFileSync(`${build}/countout`, ["draw", ...question, "--format", "html"], { encoding: "utf8" });
  check("the page needs no other file", /src=|href=|url\(|import/.test(text.replace(/!important/g, "")), false);
  await page.goto("about:blank");
  await page.setContent(text);
}

const labels = async state => (await page.locator(`g.${state} > text:not(.turn)`).allTextContents()).join();
const look = async () => [(await page.textContent("[aria-current]")).trim(), await labels("just"), await labels("out"), await labels("survivor")].join("|");

async function expectAfter(keys, wanted) {
  for (const key of keys) await page.keyboard.press(key);
  check(`after ${keys}`, await look(), wanted);
}

// Of 7 people counting by twos, 2 4 6 1 5 3 leave (OEIS A321298).
await open("josephus", "n=7", "k=2");
await expectAfter([], "circle of n|||");
await expectAfter(["ArrowRight", "ArrowRight"], "count every k|4|2|");
await expectAfter(["ArrowLeft"], "count every k|2||");
await expectAfter(["End"], "count every k|3|1,2,4,5,6|7");
await expectAfter(["Home", "ArrowLeft"], "circle of n|||");
await page.selectOption("select", "5");
await page.click("text=Play");
await page.waitForSelector("g.survivor");
check("it plays to the end", await page.textContent(".player .order"), "Order of leaving: 2, 4, 6, 1, 5, 3");
check("and then pauses", await page.textContent("button.main"), "Play");

await open("emperor", "n=6");
await expectAfter(["ArrowRight"], "remove ends|1,6||");
await expectAfter(["ArrowRight"], "if alive >= 2 { remove lower half rounded up }|2,3|1,6|4,5");

const hostile = "</script><img onerror=alert(1)>&@RUN@";
await open("-e", `# ${hostile}\nline of [7, -2, 5]\nchoose { option "${hostile}" { remove last } }`);
await page.keyboard.press("ArrowRight");
check("a user's text stays text", [await page.locator("img").count(), (await page.textContent(".status")).includes(hostile)], [0, true]);
check("labels keep their seats", await labels("in"), "7,-2,5");

await browser.close();
finish();
