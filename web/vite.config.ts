import { defineConfig } from "vite";
import { oneFile } from "./one-file.ts";

export default defineConfig({
  plugins: [oneFile("src/generated/engine.xz")],
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    target: ["chrome111", "firefox114", "safari16.4"],
    license: { fileName: "assets/licences.md" },
    modulePreload: false,
    cssCodeSplit: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
});
