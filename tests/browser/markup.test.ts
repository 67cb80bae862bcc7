// What an author writes is only ever shown as text, in the editor and in the page that gsgc view writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { editorTest, expectText, type Editor } from "./harness";

const name = "<b>&lt;.yaml";
const files = { [name]: readFileSync("../cli/hostile_text.yaml", "utf8") };

async function expectPlainText(editor: Editor) {
  const { page } = editor;
  await expectText(page.locator(".file-tab"), name);
  await expectText(page.locator(".page-tabs"), "</script>");
  await expectText(page.getByRole("region", { name: "Events" }), "<i>poke</i>");
  await expectText(page.locator(".react-flow"), '<b>"дверь"\\N扉');
  await editor.selectInSource("Log");
  await expectText(editor.inspector("Message"), "</script> &amp; ]]> \\G\\ {said}");
  await expectText(editor.inspector("Doc"), "<img src=x>");
  assert.equal(await page.locator("img[src=x], i:text('poke'), b:text-is('\"дверь\"')").count(), 0);
}

editorTest("markup stays text", { files, open: name }, expectPlainText);

editorTest(
  "a written page shows the same, and changes nothing",
  { files, view: [name] },
  async (editor) => {
    const { page } = editor;
    await expectPlainText(editor);
    const source = page.getByLabel("Source", { exact: true }).and(page.locator(".cm-content"));
    const before = await source.textContent();
    await page.keyboard.type("typed");
    await editor.inspector("Message").click();
    assert.equal(await page.locator(".code-field.typing").count(), 0);
    assert.equal(await source.textContent(), before);
    assert.equal(await page.getByRole("button", { name: /^(Save|Add a)/ }).count(), 0);
  },
);
