// What a visitor can do, for the tests of the site. Screenshots go to the build folder.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { deflateSync } from "node:zlib";
import { browser } from "./chromium.js";
import { build, check } from "./harness.js";

// It is served from a folder, as on a shared host.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const served = new Set();
const server = createServer(({ url }, response) => {
  const name = url.replace("/some/folder/", "") || "index.html";
  served.add(name);
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(readFileSync(`${build}/site/${name}`));
});
await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
export const home = `http://127.0.0.1:${server.address().port}/some/folder/`;

const PATIENCE = Number(process.env.PATIENCE ?? 45_000);

/** Of all the files that have been fetched, as a host would compress them. */
export const bytesServed = () => [...served].reduce((sum, name) => sum + deflateSync(readFileSync(`${build}/site/${name}`)).length, 0);

export let page;

/** In a fresh profile. */
export async function visit(address = home, options = {}) {
  await page?.context().close();
  page = await (await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options })).newPage();
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", error => check("no script fails", error.message, ""));
  page.on("dialog", dialog => dialog.type() === "confirm" ? dialog.accept() : check("no dialog opens", dialog.message(), ""));
  page.on("request", request => /^(blob|data):/.test(request.url()) || request.url().startsWith(home) || check("nothing is fetched from elsewhere", request.url(), ""));
  await page.goto(address);
}

export async function expectText(name, selector, wanted) {
  await page.locator(selector).filter({ hasText: wanted }).first().waitFor({ timeout: PATIENCE }).catch(() => {});
  check(name, (await page.locator(selector).allTextContents()).join(" "), wanted);
}

export const shoot = name => page.screenshot({ path: `${build}/screenshots/${name}.png`, animations: "disabled" });
export const press = name => page.getByRole("button", { name, exact: true }).click();
export const choose = name => page.getByRole("tab", { name, exact: true }).click();
export const fill = (name, text) => page.getByRole("textbox", { name, exact: true }).fill(text);
export const linkTo = work => `${home}#v1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;

export async function retype(name, text) {
  await page.getByRole("textbox", { name, exact: true }).focus();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(text);
}

export async function downloaded(label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(`Download ${label}`)]);
  return readFileSync(await download.path(), "utf8");
}

export async function openExample(name) {
  await press("Examples");
  await press(name);
}
