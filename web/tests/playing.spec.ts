import { statSync } from "node:fs";
import {
  PAGE,
  bundled,
  button,
  click,
  count,
  expect,
  file,
  openAt,
  pick,
  pointOf,
  set,
  shows,
  tab,
  test,
  work,
} from "./support";

test("one small file lands on a living meadow", async ({ page }) => {
  expect(statSync("dist/pasture.html").size).toBeLessThanOrEqual(3_000_000);
  await page.goto(PAGE);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("meadow");
  await expect.poll(() => count(page, "tick")).toBeGreaterThan(3);
  for (const [key, speed] of [
    ["+", "20/s"],
    ["a", "30/s"],
    ["-", "20/s"],
    ["z", "10/s"],
  ]) {
    await page.keyboard.press(key!);
    await shows(page, speed!);
  }
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
});

test("the gallery has a picture of all that is bundled", async ({ page }) => {
  await page.goto(PAGE);
  await button(page, "Gallery").click();
  const pictures = page.locator(".card canvas");
  await expect(pictures).toHaveCount(bundled("scenario").length + bundled("world").length);
  const painted = (all: HTMLCanvasElement[]) =>
    all.every((it) => it.getContext("2d")!.getImageData(200, 110, 1, 1).data[3]! > 0);
  await expect.poll(() => pictures.evaluateAll(painted)).toBe(true);
  await button(page, /^ants/).click();
  await shows(page, "scent:");
  await button(page, "Next layer").click();
  await expect(page.locator(".scale")).toHaveCount(2);
});

test("a click adds a sheep, which can be undone, redone and rewound", async ({ page }) => {
  await work(page);
  await button(page, "Undo").click();
  await shows(page, "sheep 200");
  await button(page, "Redo").click();
  await page.keyboard.press(">");
  await shows(page, "tick 50");
  await button(page, "Step back").click();
  await shows(page, "tick 49");
  await page.getByLabel("Timeline").fill("0");
  await shows(page, "sheep 201");
});

test("a world, rules and agents are loaded", async ({ page }) => {
  await openAt(page, "soup", 0);
  await button(page, "Load World").click();
  await button(page, /^glider/).click();
  await shows(page, "grass 5");
  await button(page, "Load Rules").click();
  await page.getByRole("searchbox").fill("B36/S23");
  await page.keyboard.press("Enter");
  await shows(page, /rule B36\/S23, seed 1$/);
  await button(page, "Load Agents").click();
  await pick(page, "Choose a file", file("two.txt", "1,2,0\r\n3,4,1\r\n"));
  await shows(page, "wolves 1");
});

test("a drag draws, and a stamp is put down", async ({ page }) => {
  await openAt(page, "blank", 0);
  await page.mouse.move(...(await pointOf(page, 2, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, 11, 2)));
  await shows(page, "grass 10");
  expect(page.url()).toContain("#scenario=blank");
  await page.mouse.up();
  await expect(page).toHaveURL(/#run=1\./);
  await button(page, "Stamp").click();
  await button(page, /^glider/).click();
  await button(page, "Turn").click();
  await click(page, 40, 12);
  await shows(page, "grass 15");
});

test("the wheel zooms about the pointer, and a drag pans", async ({ page }) => {
  await openAt(page, "meadow", 0);
  const [x, y] = await pointOf(page, 20, 12);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -200);
  await expect(button(page, "Fit the field")).toBeEnabled();
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x - 100, y);
  await page.mouse.up({ button: "right" });
  await page.mouse.move(x - 101, y);
  await shows(page, /^20,12: /);
});

test("an animal is followed until it dies", async ({ page }) => {
  await openAt(page, "meadow", 0);
  await button(page, "Follow").click();
  await click(page, 40, 12);
  await expect(page.locator(".followed")).toContainText("It is alive");
  for (let times = 0; times < 4; times++) await page.keyboard.press(">");
  await expect(page.locator(".followed")).toContainText("Last seen on");
});

test("a slider shows its exact value, also outside its range", async ({ page }) => {
  await openAt(page, "daisyworld", 5);
  const value = page.getByRole("textbox", { name: "Parameters: luminosity" });
  await set(page, "Parameters: luminosity", "12.3456");
  await expect(page).toHaveURL(/#run=/);
  await tab(page, "Rules");
  await expect(page.locator("mark")).toContainText("12.3456");
  await tab(page, "Sliders");
  await expect(value).toHaveValue("12.3456");
  await page.getByRole("slider", { name: "luminosity" }).press("Home");
  await expect(value).not.toHaveValue("12.3456");
  await set(page, "Parameters: luminosity", "bright");
  await expect(page.getByRole("alert")).toContainText("bright");
});
