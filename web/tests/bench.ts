// The page's speed, for docs/performance.md. It needs a release build of the program:
// PASTURE=../target/release/pasture npm run bench

import type { Page } from "@playwright/test";
import { PAGE, bundled, button, openAt, pasture, tab, test } from "./support";

const TICKS = 300;
const ROUNDS = 7;
const median = <T>(all: T[], size: (it: T) => number = Number) =>
  all.toSorted((a, b) => size(a) - size(b))[all.length >> 1]!;

test("the first frame", async ({ browser }) => {
  const times = [];
  for (let tries = 0; tries < 7; tries++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      const look = () =>
        document.querySelector(".tick") ? performance.mark("first") : requestAnimationFrame(look);
      look();
    });
    await page.goto(PAGE);
    const time = await page.waitForFunction(
      () => performance.getEntriesByName("first")[0]?.startTime,
    );
    times.push((await time.jsonValue())!);
    await page.close();
  }
  console.log(`the first frame: ${median(times).toFixed(0)} ms`);
});

/** The frames of the screen in a second, and those of them that show a new tick. */
function rates(page: Page) {
  return page.evaluate(async () => {
    const [begun, ticks] = [await new Promise<number>(requestAnimationFrame), new Set()];
    let [frames, now] = [0, begun];
    for (; now < begun + 2000; frames++) {
      now = await new Promise<number>(requestAnimationFrame);
      ticks.add(document.querySelector(".tick")!.textContent);
    }
    return [frames, ticks.size - 1].map((it) => ((1000 * it) / (now - begun)).toFixed(0)).join("/");
  });
}

function nativeMs(name: string, runs: number) {
  const begun = performance.now();
  pasture(`sweep ${name} --seed 1 --ticks ${TICKS} --runs ${runs} --threads 1 --out ${begun}`);
  return performance.now() - begun;
}

/** Of a run in the second half of a sweep. In the first, the browser is still compiling the engine. */
async function browserMs(page: Page, runs: number) {
  await page.getByLabel("Seeds").fill(String(runs));
  await button(page, "Run the sweep").click();
  return page.evaluate(async () => {
    const seen: [number, number][] = [];
    await new Promise((done) =>
      new MutationObserver((_, observer) => {
        const bar = document.querySelector<HTMLProgressElement>(".sweep progress");
        if (!bar) done(observer.disconnect());
        else if (bar.value > (seen.at(-1)?.[0] ?? 0)) seen.push([bar.value, performance.now()]);
      }).observe(document.querySelector(".sweep")!, {
        subtree: true,
        childList: true,
        attributes: true,
      }),
    );
    const [first, last] = [seen[seen.length >> 1]!, seen.at(-1)!];
    return (last[1] - first[1]) / (last[0] - first[0]);
  });
}

for (const name of bundled("scenario")) {
  test(`frames of ${name}`, async ({ page }) => {
    await openAt(
      page,
      name,
      20,
      "&speed=" + (/^speed = (\d+)/m.exec(pasture(`show ${name}`).split("\n[")[0]!)?.[1] ?? 10),
    );
    await button(page, "Play").click();
    const usual = await rates(page);
    await openAt(page, name, 21, "&speed=max");
    await button(page, "Play").click();
    console.log(
      `${name}: frames/ticks shown a second: ${usual}, and flat out ${await rates(page)}`,
    );
  });

  test(`ticks of ${name}`, async ({ page }) => {
    await openAt(page, name, 0);
    await tab(page, "Sweep");
    await page.getByLabel("First setting").selectOption("");
    await page.getByLabel("Ticks", { exact: true }).fill(String(TICKS));
    const each = Math.max(nativeMs(name, 11) - nativeMs(name, 1), 1) / 10;
    const [runs, rounds] = [Math.max(Math.ceil(700 / each), 6), [] as [number, number][]];
    // The sides take turns, and the round with the median ratio counts.
    while (rounds.length < ROUNDS) {
      const native = (nativeMs(name, runs + 1) - nativeMs(name, 1)) / runs;
      rounds.push([await browserMs(page, runs), native]);
    }
    const [own, native] = median(rounds, (it) => it[0] / it[1]);
    const micros = (ms: number) => ((1000 * ms) / TICKS).toFixed(1);
    console.log(
      `${name}: ${micros(own)} µs a tick, natively ${micros(native)}: ${(own / native).toFixed(2)}`,
    );
  });
}
