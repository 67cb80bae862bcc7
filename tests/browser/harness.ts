// Opens the editor in headless Chromium, on a temporary folder that a real `gsgc edit` serves.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  chromium,
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from "playwright-core";

const { GSG_GSGC: gsgc = "", GSG_SOURCE_DIR: sourceFolder = "", GSG_CHROMIUM } = process.env;

/** How long, in milliseconds, a test waits for anything. It is long for the sake of busy machines. */
const patience = 20_000;

let browser: Promise<Browser> | undefined;

export async function closeBrowser(): Promise<void> {
  await (await browser)?.close();
}

export interface Setup {
  /** A folder of the repository, such as "examples/door", whose files the project starts with. */
  copy?: string;
  /** More files, by their paths. */
  files?: Record<string, string>;
  /** The file that `gsgc edit` is given. The default is the project's folder. */
  open?: string;
  /** Opens the page that `gsgc view` writes with these arguments, and starts no server. */
  view?: string[];
  /** Such as the `colorScheme` or the `viewport`. */
  browser?: BrowserContextOptions;
}

/** Repeats a check until it passes, and throws its last failure if it never does. */
export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await check();
      return;
    } catch (failure) {
      if (Date.now() > deadline) {
        throw failure;
      }
      await sleep(30);
    }
  }
}

/** Waits until the elements that match have a text between them. */
export function expectText(locator: Locator, wanted: string): Promise<void> {
  return eventually(async () => {
    const text = (await locator.allTextContents()).join("\n");
    assert.ok(text.includes(wanted), `expected "${wanted}" in "${text}"`);
  });
}

export class Editor {
  /** Stops `gsgc edit`, as Ctrl+C would. */
  stopServer = (): Promise<unknown> => Promise.resolve();

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Runs `gsgc edit`, and goes to the address that it prints. */
  async startServer(open = "."): Promise<void> {
    const server = spawn(gsgc, ["edit", open, "--no-browser"], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    this.stopServer = () => (server.kill(), exited);
    const [line] = (await Promise.race([
      once(createInterface(server.stdout), "line"),
      exited,
    ])) as unknown[];
    const address = /http:\S+/.exec(String(line));
    assert.ok(address, "gsgc edit printed no address");
    await this.page.goto(address[0]);
    await this.settled();
  }

  /** Runs another command of gsgc in the project's folder, and returns what it prints. */
  gsgc(...commandLine: string[]): string {
    return execFileSync(gsgc, commandLine, { cwd: this.folder, encoding: "utf8" });
  }

  read(file: string): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(file: string, text: string): void {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), text);
  }

  /** Waits until the page has started, and the server has answered every edit. */
  async settled(): Promise<void> {
    await this.page.locator("html[data-busy=false] .top-bar").waitFor();
  }

  /** Saves the tab in front, and returns what the disk then holds. */
  async save(): Promise<string> {
    await this.page.keyboard.press("Control+s");
    await this.settled();
    return this.read(
      (await this.page.locator(".file-tab.selected [role=tab]").getAttribute("title")) ?? "",
    );
  }

  /** Makes a file through the page, with a built-in system or the path of one. */
  async newGraph(file: string, system: string): Promise<void> {
    await this.page.keyboard.press("Alt+n");
    const dialog = this.page.getByRole("dialog");
    await dialog.getByLabel("File").fill(file);
    await dialog.locator(`input[value="${system}"]`).check();
    await dialog.getByRole("button", { name: "Create" }).click();
    await expectText(this.page.locator(".file-tab.selected"), file.replace(/.*\//, ""));
    await this.settled();
  }

  /** Replaces the text of a field on a card, in a table or in a panel. It doesn't wait for the edit. */
  async fill(field: Locator, text: string): Promise<void> {
    await field.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    // Enter could take a suggestion.
    await this.page.locator(".code-field.typing").focus();
  }

  /** Opens the source, and puts its cursor in some words, which selects the thing there. */
  async selectInSource(words: string): Promise<void> {
    await this.settled();
    await this.page.locator(".canvas.ready").waitFor();
    if ((await this.page.locator(".source").count()) === 0) {
      await this.page.keyboard.press("Control+e");
    }
    const line = this.page.locator(".source .cm-line", { hasText: words }).first();
    await line.click({ position: { x: 1, y: 5 } });
    const column = (await line.textContent())?.indexOf(words) ?? 0;
    await line.evaluate((element, offset) => {
      const parts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      let part = parts.nextNode();
      for (; part && offset > (part.textContent?.length ?? 0); part = parts.nextNode()) {
        offset -= part.textContent?.length ?? 0;
      }
      getSelection()?.collapse(part, offset);
    }, column + 1);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Runs a command from the list of them. */
  async command(title: string): Promise<void> {
    const option = this.page.getByRole("option").getByText(title, { exact: true }).first();
    // The list has only what could be done when it opened, and a selection takes a moment.
    await eventually(async () => {
      await this.page.keyboard.press("Control+k");
      await this.page.getByPlaceholder("Run a command").waitFor();
      if ((await option.count()) === 0) {
        await this.page.keyboard.press("Escape");
        assert.fail(`There is no command "${title}".`);
      }
    });
    await option.click();
  }

  /** Finds one of the inspector's controls. */
  inspector(label: string): Locator {
    return this.page
      .locator(".inspector")
      .getByLabel(label, { exact: true })
      .and(this.page.locator(":not(section)"));
  }
}

/** Lends an editor to `work`. Fails if the page throws, or asks for anything but its own server. */
export async function withEditor(setup: Setup, work: (editor: Editor) => Promise<void>) {
  browser ??= chromium.launch({ executablePath: GSG_CHROMIUM, args: ["--disable-gpu"] });
  const context = await (
    await browser
  ).newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...setup.browser,
  });
  context.setDefaultTimeout(patience);
  const editor = new Editor(await context.newPage(), mkdtempSync(join(tmpdir(), "gsg-editor-")));
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url())) {
      faults.push(`The page asked for ${request.url()}`);
    }
  });
  try {
    if (setup.copy !== undefined) {
      cpSync(join(sourceFolder, setup.copy), editor.folder, { recursive: true });
    }
    Object.entries(setup.files ?? {}).forEach(([file, text]) => editor.write(file, text));
    if (setup.view) {
      editor.gsgc("view", ...setup.view, "-o", "view.html");
      await editor.page.goto(pathToFileURL(join(editor.folder, "view.html")).href);
      await editor.settled();
    } else {
      await editor.startServer(setup.open);
    }
    await work(editor);
  } catch (failure) {
    const picture = `${editor.folder}.png`;
    await editor.page.screenshot({ path: picture });
    console.error([`The page as it failed is in ${picture}`, ...faults].join("\n"));
    throw failure;
  } finally {
    await context.close();
    await editor.stopServer();
    rmSync(editor.folder, { recursive: true });
  }
  assert.deepEqual(faults, []);
}

/** Declares a test that has a project, a server and a browser profile of its own. */
export function editorTest(name: string, setup: Setup, work: (editor: Editor) => Promise<void>) {
  void test(name, () => withEditor(setup, work));
}
