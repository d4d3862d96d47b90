import type { Page } from "@playwright/test";
import axe from "axe-core";
import { PAGE, button, count, expect, openAt, pointOf, shows, tab, test } from "./support";

async function audit(page: Page) {
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run(),
  );
  const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact ?? ""));
  expect(serious.map((it) => [it.id, it.nodes[0]?.html, it.nodes[0]?.failureSummary])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

for (const [colorScheme, width, height] of [
  ["light", 1366, 768],
  ["dark", 390, 844],
] as const) {
  test(`axe finds no serious fault in ${colorScheme}, ${width} wide`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await openAt(page, "ants", 30);
    await page.evaluate(axe.source);
    await page.keyboard.press("k");
    for (const name of ["Sliders", "Rules", "Questions", "Edit", "Compare", "Sweep"]) {
      await tab(page, name);
      await audit(page);
    }
    for (const name of ["Gallery", "Open", "Download", "Share", "Help and keys"]) {
      await button(page, name).click();
      await audit(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("the keyboard alone draws, and reaches the tabs", async ({ page }) => {
  await openAt(page, "blank", 0);
  const tabTo = async (selector: string) => {
    while (!(await page.locator(`${selector}:focus`).count())) await page.keyboard.press("Tab");
  };
  await tabTo("[role=application]");
  for (const key of ["ArrowUp", "d", "ArrowRight", "ArrowRight", "d", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await shows(page, "grass 4");
  await shows(page, /^42,13: grass$/);
  await tabTo("[role=tab]");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tabpanel")).toContainText("The field");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });
  test("a tap adds a sheep, and a pinch only zooms", async ({ page, context }) => {
    await openAt(page, "meadow", 0);
    const [[x, y], screen] = [await pointOf(page, 40, 12), await context.newCDPSession(page)];
    for (const [type, gap] of [
      ["touchStart", 20],
      ["touchMove", 60],
      ["touchEnd", 0],
    ] as const) {
      const touchPoints = gap
        ? [
            { x: x - gap, y },
            { x: x + gap, y },
          ]
        : [];
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect(button(page, "Fit the field")).toBeEnabled();
    await page.touchscreen.tap(x, y);
    await button(page, "Undo").tap();
    await expect(button(page, "Redo")).toBeEnabled();
    await shows(page, "sheep 200");
    await button(page, "Redo").tap();
    await shows(page, "sheep 201");
  });
});

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`with ${reducedMotion} of motion, animals glide or jump`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion });
    await openAt(page, "meadow", 5);
    // While time stands still, a glide stays at its beginning.
    await page.evaluate(() => void (performance.now = () => 0));
    await page.keyboard.press(".");
    await shows(page, "tick 6");
    const picture = () =>
      page.locator("canvas + canvas").evaluate((it: HTMLCanvasElement) => it.toDataURL());
    const first = await picture();
    await page.evaluate(() => void (performance.now = () => 9000));
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    expect((await picture()) === first).toBe(reducedMotion === "reduce");
  });
}

test("with reduced motion, the meadow waits to be played", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(PAGE);
  await expect(button(page, "Play")).toBeVisible();
  expect(await count(page, "tick")).toBe(0);
});
