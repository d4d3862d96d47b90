import {
  button,
  expect,
  file,
  open,
  openAt,
  pasture,
  path,
  read,
  saved,
  set,
  shows,
  tab,
  test,
  write,
} from "./support";

test("the editor completes, marks a slip in place, and leaves the run until it is mended", async ({
  page,
}) => {
  await openAt(page, "meadow", 7);
  await write(page, "[species.hares]\ncount = 12\n");
  await page.keyboard.type("birth_c");
  await page.getByRole("option", { name: /^birth_chance/ }).click();
  await page.keyboard.insertText(' = "0.1 + tik / 99"');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("tik");
  await button(page, "Run this text").click();
  await expect(page.locator(".slips")).toContainText("did you mean `tick`?");
  await shows(page, "tick 7");
  await button(page, "Share").click();
  await shows(page, /not in this link.$/);
  await button(page, "Close").click();
  await page.getByLabel("Name", { exact: true }).fill("warren");
  await write(page, '[species.hares]\ncount = 12\nbirth_chance = "0.1 + tick / 99"');
  await page.keyboard.press("Control+Enter");
  await shows(page, "hares 12");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("warren");
});

test("an experiment is compared over 20 seeds and handed in", async ({ page }) => {
  await openAt(page, "wolf-sheep", 60);
  await tab(page, "Compare");
  await button(page, "Keep this run as the control").click();
  await tab(page, "Sliders");
  await set(page, "Wolves: Cost of living", "3");
  await button(page, "Restart").click();
  await tab(page, "Compare");
  await button(page, "Keep this run too").click();
  await button(page, "Repeat with 20 seeds").click();
  await page.getByLabel("What to compare").selectOption("wolves");
  await shows(page, /lower in 20 of 20: more than luck$/);
  await tab(page, "Questions");
  await page.getByLabel("Your prediction").fill("Fewer\n<wolves>");
  const report = await saved(page, button(page, "Download the report"));
  expect(read(report)).toContain("Fewer<br>&lt;wolves&gt;");
  expect(read(report)).toContain("lower in 20 of 20");
  expect(pasture(`explain ${report}`)).toContain("Changed from");
});

test("a sweep of two settings has the tables of the command line", async ({ page }) => {
  await openAt(page, "wolf-sheep", 0);
  await tab(page, "Sweep");
  await page.getByLabel("First setting").selectOption("wolves.cost");
  await page.getByLabel("First values").fill("1:3:1");
  await page.getByLabel("Second setting").selectOption("sheep.count");
  await page.getByLabel("Second values").fill("50,100");
  await page.getByLabel("Ticks", { exact: true }).fill("40");
  await button(page, "Run the sweep").click();
  await shows(page, "60 of 60 runs");
  await expect(page.getByRole("img", { name: /summary.svg/ })).toBeVisible();
  pasture(
    "sweep wolf-sheep --seed 1 --ticks 40 --vary wolves.cost=1:3:1 --vary sheep.count=50,100 --out native",
  );
  for (const table of ["runs.csv", "summary.csv"]) {
    expect(read(await saved(page, button(page, table)))).toBe(read(`native/${table}`));
  }
  await open(page, path("native/manifest.json"));
  await shows(page, /This repeats the study/);
  await open(page, file("design.csv", "wolves.cost,sheep.count\n1,20\n2,30\n"));
  await shows(page, /The combinations are those of/);
  await button(page, "Run the sweep").click();
  await shows(page, "20 of 20 runs");
});

test("a long sweep shows its progress, and stops", async ({ page }) => {
  await openAt(page, "wolf-sheep", 0);
  await tab(page, "Sweep");
  await page.getByLabel("Seeds").fill("3000");
  await button(page, "Run the sweep").click();
  await shows(page, /^[1-9]\d* of \d+000 runs$/);
  await button(page, "Stop").click();
  await expect.poll(() => page.workers().length).toBe(1);
});
