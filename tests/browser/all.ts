// Runs every NAME.test.ts of this folder in one browser, or those whose names are the arguments.

import { readdirSync } from "node:fs";
import { after, describe } from "node:test";
import { closeBrowser } from "./harness";

const every = readdirSync(".").flatMap((file) => /^(.*)\.test\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : every;

void describe("browser", () => {
  after(closeBrowser);
  for (const name of names) {
    void describe(name, async () => {
      await import(`./${name}.test.ts`);
    });
  }
});
