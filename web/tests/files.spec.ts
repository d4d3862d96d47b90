import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  button,
  count,
  download,
  expect,
  file,
  open,
  openAt,
  pasture,
  path,
  pick,
  read,
  saved,
  shows,
  test,
  work,
} from "./support";

test("each download is the file that the command line writes", async ({ page }) => {
  await openAt(page, "wolf-sheep", 30);
  const options =
    "--plot n.svg --phase p.svg --picture n.png --save n.rle --save n.cells --save-agents n.csv";
  const counts = pasture(`run wolf-sheep --seed 1 --ticks 30 ${options}`);
  expect(read(await download(page, "counts.csv"))).toBe(counts);
  const same = {
    "chart.svg": "n.svg",
    "phase.svg": "p.svg",
    "field.png": "n.png",
    rle: "n.rle",
    cells: "n.cells",
    "agents.csv": "n.csv",
  };
  for (const [ending, native] of Object.entries(same)) {
    expect(read(await download(page, ending)), ending).toBe(read(native));
  }
  expect(read(await download(page, "chart.png"))).toContain("PNG");
  expect(pasture(`run ${await download(page, "toml")} --ticks 30`)).toBe(counts);

  await openAt(page, "ants", 40);
  pasture("run ants --seed 1 --ticks 40 --save-layer scent=n.tif");
  expect(read(await download(page, "scent.tif"))).toBe(read("n.tif"));
});

test("the page and the command line open each other's saves", async ({ page }) => {
  await work(page);
  const name = await download(page, "json");
  const last = pasture(`run ${name} --ticks 20 --save on.json --report on.html`)
    .trim()
    .split("\n")
    .at(-1)!;
  const others = [path("on.json"), path("on.html"), file("on.gz", gzipSync(read("on.json")))];
  for (const [place, other] of others.entries()) {
    // The address may still be the last link, and going there again would change nothing.
    await openAt(page, "soup", 1 + place);
    await open(page, other);
    await shows(page, "tick 20");
    expect(await count(page, "sheep")).toBe(Number(last.split(",")[2]));
    await page.keyboard.press("Home");
    await shows(page, "sheep 201");
  }
});

test("a scenario comes with its maps, at once or when they are asked for", async ({ page }) => {
  const [scenario, ...maps] = ["island.toml", "reserve.asc", "soil.asc"].map(
    (it) => `../examples/island/${it}`,
  );
  await openAt(page, "soup", 0);
  await open(page, scenario!);
  await expect(page.getByRole("alert")).toContainText(".asc` is not a file");
  await pick(page, "Add its files", maps);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("island");

  await openAt(page, "soup", 1);
  const texts = [scenario!, ...maps].map((it) => [it.split("/").at(-1)!, readFileSync(it, "utf8")]);
  const dataTransfer = await page.evaluateHandle((texts) => {
    const dropped = new DataTransfer();
    for (const [name, text] of texts) dropped.items.add(new File([text!], name!));
    return dropped;
  }, texts);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("island");
  await expect(page.locator("[accept]")).toHaveCount(0);
});

test("a download can be copied as text, and opened from that", async ({ page }) => {
  await work(page);
  await button(page, "Download").click();
  const name = await saved(page, button(page, /json$/));
  await page.getByText("Copy it from here").click();
  await expect(page.getByLabel(`The text of ${name}`)).toHaveValue(read(name));
  await button(page, "Close").click();
  await openAt(page, "soup", 1);
  await button(page, "Open").click();
  await page.getByText("Or paste the text").click();
  await page.getByLabel("The text", { exact: true }).fill(read(name));
  await button(page, "Open this text").click();
  await shows(page, "sheep 201");
});
