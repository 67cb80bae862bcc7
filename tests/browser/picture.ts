// Draws docs/editor.png, for `./dev picture`: the door example, paused while it stands open.

import { closeBrowser, expectText, withEditor, type Editor } from "./harness";

async function draw({ page }: Editor) {
  const stage = page.getByRole("region", { name: "Stage" });
  await page.locator(".canvas.ready").waitFor();
  await page.keyboard.press("F5");
  await page.getByLabel("Send interact").click();
  await expectText(stage, "The door is locked.");
  await page.getByLabel("Live value of has_key", { exact: true }).click();
  await page.getByLabel("Send interact").click();
  await expectText(stage, "Open at 90 degrees.");
  await page.keyboard.press("F5");
  await page.getByRole("button", { name: "Zoom to fit" }).click();
  await page.locator(".react-flow").getByText("Tween").click();
  await page.mouse.move(0, 0);
  // The view glides to its place.
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "../../docs/editor.png", animations: "disabled" });
}

const viewport = { width: 1440, height: 840 };
const browser = { colorScheme: "dark", viewport, deviceScaleFactor: 1.5 } as const;
void withEditor({ copy: "examples/door", open: "door.yaml", browser }, draw).finally(closeBrowser);
