import { bundled, download, expect, openAt, pasture, read, shows, test } from "./support";

// A saved run has the whole state, with its digest as `checksum`.
test("every bundled scenario reaches the native state, bit for bit", async ({ page }) => {
  test.slow();
  expect(bundled("scenario").length).toBeGreaterThan(20);
  for (const name of bundled("scenario")) {
    await openAt(page, name, 200);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    // Until now, that tick may have been the last scenario's.
    await shows(page, "tick 200");
    pasture(`run ${name} --seed 1 --ticks 200 --save native.json`);
    expect(read(await download(page, ".json")), name).toBe(read("native.json"));
  }
});
