import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, "chromium"))
    .find(existsSync);

if (!chromium || !process.env.SECKILL_URL || !process.env.SECKILL_ADMIN_TOKEN) {
  throw new Error(
    "The tests need chromium on the PATH or in CHROMIUM, SECKILL_URL and SECKILL_ADMIN_TOKEN",
  );
}

export default defineConfig({
  outputDir: "../target/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: process.env.SECKILL_URL,
    locale: "en-GB",
    timezoneId: "Europe/Berlin",
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
