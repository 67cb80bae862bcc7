import assert from "node:assert/strict";
import { editorTest, expectText } from "./harness";

const lamp = [
  "\uFEFF# Лампа 💡",
  "system: flow",
  "variables: {lit: false, watts: 40}",
  "nodes:",
  "  begin: {type: OnStart, Output: [report, rest]}",
  "  rest: {type: Wait, Duration: 2}  # Warms up.",
  "  report: {type: Log, Message: Ready, when: not lit}",
  "",
].join("\r\n");

const setup = { files: { "lamp.yaml": lamp }, open: "lamp.yaml" };

editorTest("the source and the panels share a selection and a history", setup, async (editor) => {
  const { page } = editor;
  await editor.selectInSource("Wait");
  await expectText(page.locator(".inspector h2"), "Wait");
  await editor.fill(editor.inspector("Duration"), "watts / 10");
  await page.getByRole("button", { name: "lit", exact: true }).click();
  await expectText(page.locator(".source-selected"), "lit: false");

  await editor.selectInSource("Ready");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("  again: {type: OnStart}\n");
  await page.locator(".react-flow__node", { hasText: "again" }).waitFor();
  const edited =
    lamp.replace("Duration: 2", "Duration: watts / 10") + "  again: {type: OnStart}\r\n";
  assert.equal(await editor.save(), edited);

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.equal(await editor.save(), lamp);
  await page.keyboard.press("Control+y");
  await page.keyboard.press("Control+Shift+Z");
  assert.equal(await editor.save(), edited);
});

editorTest("problems lead to their place, and completion mends them", setup, async (editor) => {
  const { page } = editor;
  await editor.selectInSource("Wait");
  await editor.fill(editor.inspector("Duration"), "wats");
  await expectText(page.locator(".status-bar"), "did you mean 'watts'?");
  await editor.selectInSource("Log");
  await page.keyboard.press("F8");
  await expectText(page.locator(".inspector .problem-note"), "wats");
  await editor.inspector("Duration").click();
  await page.keyboard.type("wat");
  await page.getByRole("option", { name: "watts" }).click();
  await page.keyboard.press("Enter");
  await expectText(page.locator(".status-bar"), "No problems");

  // While the text can't be read, the last picture stays, and edits of it are refused.
  await editor.selectInSource("Ready");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("  [");
  await page.locator(".stale").waitFor();
  await page.getByLabel("Default of lit").click();
  await expectText(page.locator(".notice"), "The source can't be read");
  assert.equal(await editor.save(), lamp.replace("Duration: 2", "Duration: watts") + "  [");
});

const hall = `{
  "system": "flow",
  "graphs": {
    "porch": {"nodes": {"begin": {"type": "OnStart"}}},
    "hall": {"nodes": {"begin": {"type": "On"}}}
  }
}
`;

editorTest(
  "completion in JSON, and a graph that is renamed",
  { files: { "hall.json": hall }, open: "hall.json" },
  async (editor) => {
    const { page } = editor;
    await editor.selectInSource('n"}}}');
    await page.keyboard.type("St");
    await page.getByRole("option", { name: "OnStart" }).click();
    await expectText(page.locator(".status-bar"), "No problems");

    await page.locator(".trail").getByText("hall").click();
    await editor.fill(editor.inspector("Name"), "lobby");
    await expectText(page.locator(".page-tabs [aria-selected=true]"), "lobby");
    assert.match(await editor.save(), /"lobby": .*\{"begin": \{"type": "OnStart"\}\}/);
  },
);
