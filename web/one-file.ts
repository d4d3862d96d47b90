// Puts the script, the style and the engine into the page, under a policy that allows no network.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Plugin } from "vite";

const MOST_BYTES = 3_000_000;

export function oneFile(engine: string): Plugin {
  return {
    name: "one-file",
    closeBundle(): void {
      const page = secured(withEngine(inlined(built("index.html")), readFileSync(engine)));
      const bytes = Buffer.byteLength(page);
      if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, which is over 3 MB`);
      for (const part of ["index.html", "assets"]) rmSync(`dist/${part}`, { recursive: true });
      writeFileSync("dist/pasture.html", page);
      console.log(`web/dist/pasture.html has ${bytes} bytes`);
    },
  };
}

function built(path: string): string {
  return readFileSync(`dist/${path}`, "utf8");
}

function inlined(page: string): string {
  const style = (_: string, path: string): string => `<style>${built(path)}</style>`;
  const script = (_: string, path: string): string =>
    `<script type="module">${built(path).replaceAll(/<(?=\/script|!--)/gi, "\\x3c")}</script>`;
  return page
    .replace(/<link rel="stylesheet"[^>]* href="(.+?)">/, style)
    .replace(/<script type="module"[^>]* src="(.+?)"><\/script>/, script);
}

function withEngine(page: string, engine: Buffer): string {
  const own = ["../LICENSE", "../src/render/font/LICENSE"].map((it) => readFileSync(it, "utf8"));
  const licences = [...own, built("assets/licences.md")].join("\n").replaceAll("</", "< /");
  const elements = [
    `<script id="engine" type="application/x-xz">${engine.toString("base64")}</script>`,
    `<script id="licences" type="text/plain">${licences}</script>`,
  ];
  return page.replace("<!-- engine -->", () => elements.join("\n"));
}

// CodeMirror writes styles of its own, which can load nothing under this policy.
function secured(page: string): string {
  const scripts = [...page.matchAll(/<script(?: type="module")?>(.*?)<\/script>/gs)];
  const hashes = scripts.map(([, code]) =>
    createHash("sha256")
      .update(code ?? "")
      .digest("base64"),
  );
  const policy = [
    "default-src 'none'",
    `script-src ${hashes.map((hash) => `'sha256-${hash}'`).join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const element = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`;
  return page.replace("<!-- policy -->", element);
}
