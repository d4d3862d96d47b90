import {
  PAGE,
  button,
  count,
  expect,
  file,
  openAt,
  pasture,
  shows,
  stored,
  tab,
  test,
  work,
  write,
} from "./support";

test("a typed link opens paused at its tick, with the native counts", async ({ page }) => {
  await openAt(page, "wolf-sheep", 300, "&wolves.cost=2");
  await expect(button(page, "Play")).toBeVisible();
  const last = pasture("run", page.url()).trim().split("\n").at(-1)!.split(",").map(Number);
  expect([300, await count(page, "grass"), await count(page, "sheep")]).toEqual(last.slice(0, 3));
});

test("a shared link holds the edits, for another browser and the command line", async ({
  page,
  browser,
}) => {
  await work(page);
  await button(page, "Share").click();
  await expect(page.getByLabel("The link")).toHaveValue(/#run=1\./);
  const [link, other] = [await page.getByLabel("The link").inputValue(), await browser.newPage()];
  expect(pasture("run", link).trim()).toMatch(/,201,20,0$/);
  await other.goto(link);
  await shows(other, "sheep 201");
  await other.close();
});

test("a run that is too long for a link is offered as a file", async ({ page }) => {
  await openAt(page, "soup", 0, "&size=400x400");
  await page.keyboard.press("y");
  await page.keyboard.press("P");
  await expect(button(page, "Turn")).toBeVisible();
  await page.getByRole("application").click();
  await button(page, "Share").click();
  await button(page, "Download the run").click();
  await expect(button(page, /json$/)).toBeVisible();
});

test("embedded, it is only the field, the chart and the sliders", async ({ page }) => {
  await openAt(page, "daisyworld", 5, "&embed");
  await expect(page.getByRole("slider", { name: "luminosity" })).toBeVisible();
  await expect(page.getByRole("img", { name: /over time/ }).first()).toBeVisible();
  await expect(page.getByRole("tab").or(button(page, "Gallery"))).toHaveCount(0);
});

test("work survives a reload and a closed tab", async ({ page, context }) => {
  await work(page);
  await tab(page, "Questions");
  await page.getByLabel("Your name").fill("A pupil");
  await write(page, "# Half written");
  await stored(page, "Half written");
  await page.reload();
  await shows(page, "sheep 201");
  await page.close();
  const next = await context.newPage();
  await next.goto(PAGE);
  await shows(next, "sheep 201");
  await tab(next, "Questions");
  await expect(next.getByLabel("Your name")).toHaveValue("A pupil");
  await tab(next, "Edit");
  await shows(next, "# Half written");
});

test("a link wins over work, which is then offered", async ({ page, context }) => {
  await work(page);
  await stored(page, "meadow");
  for (const tab of [await context.newPage(), page]) {
    await openAt(tab, "chase", 4);
    await button(tab, "Go back to it").click();
    await shows(tab, "sheep 201");
  }
});

test("a link that cannot be opened says why, and replaces no work", async ({ page }) => {
  await work(page);
  await expect(page).toHaveURL(/#run=/);
  await stored(page, "meadow");
  const links = {
    [new URL(page.url()).hash.slice(0, -9)]: "cut short or damaged",
    "#run=7.abc": "newer pasture",
    "#scenario=soup&size=32000x32000": "too large for this device",
    "#scenario=<img src=x>": "`<img src=x>` is not",
  };
  for (const [link, cause] of Object.entries(links)) {
    await page.goto(PAGE + link);
    await expect(page.getByRole("alert")).toContainText(cause);
    await button(page, "OK").click();
    await shows(page, "sheep 201");
  }
  await page.reload();
  await expect(page.getByRole("alert")).toBeVisible();
  await shows(page, "sheep 201");
});

test("a stranger's texts stay text", async ({ page }) => {
  const text = "<img src=x onerror=alert(1)></script>";
  file(
    "<b>.toml",
    `about = '${text}'\nquestions = ['${text}']\n[parameters]\nrain = { value = 1, about = '${text}' }`,
  );
  await page.goto(pasture("link <b>.toml --tick 1 --page", PAGE).trim());
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>");
  await tab(page, "Rules");
  await tab(page, "Questions");
  await expect(page.getByRole("textbox", { name: text })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  const policy = page.locator('meta[http-equiv="Content-Security-Policy"]');
  await expect(policy).toHaveAttribute("content", /^default-src 'none'; script-src 'sha256-/);
});

test("a long replay shows its progress, and stops", async ({ page }) => {
  await page.goto(`${PAGE}#scenario=wolf-sheep&seed=1&tick=900000000`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByLabel("Timeline")).toBeVisible();
  expect(await count(page, "tick")).toBeGreaterThan(0);
});
