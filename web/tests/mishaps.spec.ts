import {
  PAGE,
  button,
  click,
  count,
  expect,
  file,
  openAt,
  shows,
  stored,
  test,
  work,
} from "./support";

// The engine asks for the time in every slice of its work.
function breakClockOnce() {
  const now = performance.now.bind(performance);
  performance.now = () => {
    if (!new Error().stack?.includes("wasm")) return now();
    performance.now = now;
    throw new Error("a test has broken the clock");
  };
}

test("a dead engine is replaced, with the work", async ({ page }) => {
  await work(page);
  await stored(page, "meadow");
  await page.workers()[0]!.evaluate(breakClockOnce);
  await page.keyboard.press("+");
  await shows(page, /^The engine has died .* Your run is back, paused.$/);
  await click(page, 9, 9);
  await shows(page, "sheep 202");
});

test("an engine that does not answer can be stopped", async ({ page }) => {
  await openAt(page, "wolf-sheep", 30);
  await page.workers()[0]!.evaluate(() => void (onmessage = null));
  await page.keyboard.press(".");
  await button(page, "Stop it").click();
  await shows(page, /Your run is back/);
  await page.keyboard.press(".");
  await shows(page, "tick 31");
});

test("with no worker and no storage it runs, and recovers", async ({ page }) => {
  await page.addInitScript(() => {
    const forbidden = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    for (const name of ["Worker", "indexedDB", "fetch"])
      Object.defineProperty(window, name, { get: forbidden });
  });
  await work(page);
  await page.evaluate(breakClockOnce);
  await page.keyboard.press("+");
  await shows(page, /Your run is back/);
  await shows(page, "sheep 201");
  await button(page, "Play").click();
  await expect.poll(() => count(page, "tick")).toBeGreaterThan(2);
});

test("it runs in a frame that allows only scripts", async ({ page }) => {
  const source = `${PAGE}#scenario=wolf-sheep&seed=1&tick=12`;
  await page.goto(
    `file://${file("course.html", `<iframe sandbox="allow-scripts" width=1100 height=700 src="${source}"></iframe>`)}`,
  );
  const frame = page.frameLocator("iframe");
  await expect(frame.getByText("tick 12")).toBeVisible();
  await frame.getByRole("button", { name: "Step forward" }).click();
  await expect(frame.getByText("tick 13")).toBeVisible();
  await frame.getByRole("tab", { name: "Sweep" }).click();
  await frame.getByLabel("Seeds").fill("1");
  await frame.getByRole("button", { name: "Run the sweep" }).click();
  await expect(frame.getByRole("button", { name: "summary.csv" })).toBeVisible();
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });
  test("the page says what to do", async ({ page }) => {
    await page.goto(PAGE);
    await expect(page.getByText("put it on a web site")).toBeVisible();
  });
});
