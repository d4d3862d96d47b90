import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };
export const PAGE = pathToFileURL(resolve("dist/pasture.html")).href;
const PROGRAM = resolve(process.env.PASTURE ?? "../target/debug/pasture");

/** Every test fails on an uncaught error, a breach of the policy, or a request. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on("console", (it) => /Content Security/.test(it.text()) && faults.push(it.text()));
    context.on("request", (it) => /^(file|blob|data):/.test(it.url()) || faults.push(it.url()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

export function bundled(kind: string) {
  const rows = execFileSync(PROGRAM, ["list"], { encoding: "utf8" }).split("\n");
  return rows.map((row) => row.split(/ +/)).flatMap(([own, name]) => (own === kind ? [name!] : []));
}

/** In the test's own folder. */
export function path(name: string) {
  mkdirSync(test.info().outputDir, { recursive: true });
  return test.info().outputPath(name);
}

export function file(name: string, contents: string | Buffer) {
  writeFileSync(path(name), contents);
  return path(name);
}

export const read = (name: string) => readFileSync(path(name), "utf8");

export function pasture(line: string, ...more: string[]) {
  const options = { cwd: path("."), encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(PROGRAM, [...line.split(" "), ...more], options);
}

export const button = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
export const shows = (page: Page, text: string | RegExp) =>
  expect(page.getByText(text, { exact: true })).toBeVisible();

export async function count(page: Page, name: string) {
  const text = await page.getByText(new RegExp(`^${name} \\d+$`)).textContent();
  return Number(text!.split(" ")[1]);
}

export async function openAt(page: Page, scenario: string, tick: number, more = "") {
  await page.goto(`${PAGE}#scenario=${scenario}&seed=1&tick=${tick}${more}`);
  await shows(page, `tick ${tick}`);
}

/** The middle of a cell of a fitted field, on the page. */
export async function pointOf(page: Page, x: number, y: number, [columns, rows] = [80, 25]) {
  const box = (await page.getByRole("application").boundingBox())!;
  const cell = Math.min(box.width / columns, box.height / rows);
  const across = box.x + box.width / 2 + (x + 0.5 - columns / 2) * cell;
  return [across, box.y + box.height / 2 + (y + 0.5 - rows / 2) * cell] as const;
}

export async function click(page: Page, x: number, y: number) {
  await page.mouse.click(...(await pointOf(page, x, y)));
}

/** Opens `meadow` at tick 0, with one sheep added to its 200. */
export async function work(page: Page) {
  await openAt(page, "meadow", 0);
  await click(page, 3, 4);
  await shows(page, "sheep 201");
}

export async function saved(page: Page, source: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), source.click()]);
  await download.saveAs(path(download.suggestedFilename()));
  return download.suggestedFilename();
}

/** Gives the name of the file, which is then in the test's folder. */
export async function download(page: Page, ending: string) {
  await button(page, "Download").click();
  const name = await saved(page, button(page, new RegExp(`^Download .*${ending}$`)));
  await button(page, "Close").click();
  return name;
}

export async function pick(page: Page, label: string, files: string | string[]) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, label).click(),
  ]);
  await chooser.setFiles(files);
}

export async function open(page: Page, files: string | string[]) {
  await button(page, "Open").click();
  await pick(page, "Choose files", files);
}

export async function set(page: Page, label: string, value: string) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

export async function write(page: Page, text: string) {
  await tab(page, "Edit");
  await expect(page.locator(".cm-content")).not.toBeEmpty();
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Waits until the browser's storage has a text. */
export async function stored(page: Page, text: string) {
  const all = () =>
    new Promise<string>((done) => {
      const opening = indexedDB.open("pasture");
      opening.onsuccess = () => {
        const request = opening.result.transaction("work").objectStore("work").getAll();
        request.onsuccess = () => done(JSON.stringify(request.result));
      };
    });
  await expect.poll(() => page.evaluate(all)).toContain(text);
}
