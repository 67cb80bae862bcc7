// Draws docs/editor.png, for `./dev docs`.

import { closeBrowser, withEditor, type Editor } from "./harness";

async function draw(editor: Editor) {
  const { page } = editor;
  await page.locator(".canvas.ready").waitFor();
  await page.screenshot({ path: "../../docs/editor.png", animations: "disabled" });
}

const browser = { colorScheme: "dark", viewport: { width: 1440, height: 860 } } as const;
void withEditor({ copy: "examples/enemy", open: "wolf.yaml", browser }, draw).finally(closeBrowser);
