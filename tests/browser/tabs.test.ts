import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { editorTest, expectText } from "./harness";

const door = { copy: "examples/door", open: "door.yaml" };

editorTest("a tab marks its changes, and asks before it closes", door, async (editor) => {
  const { page } = editor;
  const original = editor.read("door.yaml");
  const mark = page.getByRole("img", { name: "unsaved" });
  const answer = (name: string) =>
    page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  assert.equal(await mark.count(), 0);

  await page.getByLabel("Default of has_key").click();
  await mark.waitFor();
  await page.keyboard.press("Alt+w");
  await answer("Cancel");
  await page.keyboard.press("Alt+w");
  await answer("Don't save");
  await page.getByRole("region", { name: "Recent" }).getByText("door.yaml").click();
  await editor.settled();
  assert.equal(editor.read("door.yaml"), original);
  assert.equal(await page.getByLabel("Default of has_key").isChecked(), false);

  await page.getByLabel("Default of has_key").click();
  await page.keyboard.press("Alt+w");
  await answer("Save");
  await page.locator(".welcome").waitFor();
  assert.match(editor.read("door.yaml"), /variables: \{has_key: true, angle: 0\.0\}/);
});

editorTest("new, save as and open", { copy: "examples/patrol" }, async (editor) => {
  const { page } = editor;
  await editor.newGraph("camp/sentry.yaml", "guards.system.yaml");
  assert.equal(existsSync(join(editor.folder, "camp")), false);
  assert.match(await editor.save(), /system: \.\.\/guards\.system\.yaml/);

  editor.write("camp/scout.yaml", "system: flow\n");
  await page.keyboard.press("Control+Shift+s");
  await page.getByRole("dialog").getByLabel("File").fill("camp/scout");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("dialog"), "scout.yaml already exists");
  assert.equal(editor.read("camp/scout.yaml"), "system: flow\n");
  await page.getByRole("button", { name: "Replace" }).click();
  await expectText(page.locator(".file-tab.selected"), "scout.yaml");
  assert.equal(editor.read("camp/scout.yaml"), editor.read("camp/sentry.yaml"));

  await page.keyboard.press("Control+o");
  await page.getByRole("combobox", { name: "Open a file" }).fill("patrol.y");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("region", { name: "Variables" }), "suspect");
  assert.deepEqual(await page.locator(".file-tab").allTextContents(), [
    "scout.yaml",
    "patrol.yaml",
  ]);
});
