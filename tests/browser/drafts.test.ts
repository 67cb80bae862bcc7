// No edit is lost: not to a reload, a lost server, a change on disk or the edit before it.

import assert from "node:assert/strict";
import { editorTest, eventually, expectText } from "./harness";

const door = { copy: "examples/door", open: "door.yaml" };

editorTest("a reload and a lost server lose no edit", door, async (editor) => {
  const { page } = editor;
  const original = editor.read("door.yaml");
  await page.getByLabel("Default of has_key").click();
  await editor.settled();
  // This one is still being typed as the page goes.
  await page.getByLabel("Default of angle").click();
  await page.keyboard.insertText("15.5");
  await page.reload();
  await expectText(page.getByLabel("Default of angle"), "15.5");

  await editor.stopServer();
  await editor.fill(editor.inspector("Doc"), "Written with no server.");
  await expectText(page.getByRole("alert"), "gsgc edit has stopped");
  assert.equal(editor.read("door.yaml"), original);
  await editor.startServer("door.yaml");
  const saved = await editor.save();
  assert.match(saved, /variables: \{has_key: true, angle: 15\.5\}/);
  assert.match(saved, /doc: Written with no server\./);
});

editorTest("a change on disk shows, but never over unsaved work", door, async (editor) => {
  const { page } = editor;
  const original = editor.read("door.yaml");
  const angle = page.getByLabel("Default of angle");
  const withAngle = (value: string) => original.replace("angle: 0.0", `angle: ${value}`);
  const card = page.locator(".react-flow__node", { hasText: "Tween" });
  await page.locator(".canvas.ready").waitFor();
  const place = await card.boundingBox();

  editor.write(
    "door.yaml",
    withAngle("1.5").replace("nodes:\n", "nodes:\n  hum: {type: OnStart}\n"),
  );
  await page.locator(".react-flow__node", { hasText: "hum" }).waitFor();
  await expectText(angle, "1.5");
  assert.deepEqual(await card.boundingBox(), place);
  assert.equal(await page.getByRole("img", { name: "unsaved" }).count(), 0);

  await editor.fill(angle, "2.5");
  await editor.settled();
  editor.write("door.yaml", withAngle("3.5"));
  await expectText(page.getByRole("alert"), "door.yaml has changed on disk");
  await expectText(angle, "2.5");
  await page.keyboard.press("Control+s");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  assert.equal(editor.read("door.yaml"), withAngle("3.5"));

  await page.getByRole("button", { name: "Load from disk" }).click();
  await expectText(angle, "3.5");
  await page.keyboard.press("Control+z");
  await expectText(angle, "2.5");
});

editorTest("what is still being typed counts as unsaved work", door, async (editor) => {
  const { page } = editor;
  await page.getByLabel("Default of angle").click();
  await page.keyboard.insertText("2.5");
  editor.write("door.yaml", editor.read("door.yaml").replace("angle: 0.0", "angle: 3.5"));
  // The second of these surely comes after the change.
  await page.waitForResponse("**/api/versions");
  await page.waitForResponse("**/api/versions");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert"), "door.yaml has changed on disk");
  await expectText(page.getByLabel("Default of angle"), "2.5");
});

editorTest("undoing after a reload doesn't empty a new graph", door, async (editor) => {
  await editor.newGraph("fresh.yaml", "flow");
  await editor.page.reload();
  await editor.page.locator(".canvas.ready").waitFor();
  await editor.page.keyboard.press("Control+z");
  await editor.settled();
  await editor.page.keyboard.press("Control+s");
  await eventually(() => assert.match(editor.read("fresh.yaml"), /system: flow/));
});

const steps = `system: flow
nodes:
  begin:
    type: OnStart
    Output:
      - {log: first}
      - {log: second}
      - {log: third}
`;

editorTest(
  "an edit that waits still finds its step",
  { files: { "steps.yaml": steps }, open: "steps.yaml" },
  async (editor) => {
    const { page } = editor;
    const message = (text: string) => page.locator(".react-flow .code-field", { hasText: text });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route("**/api/edit", (route) => held.then(() => route.continue()));

    await editor.selectInSource("first");
    await editor.command("Delete");
    await editor.fill(message("third"), "last");
    await editor.fill(message("second"), "middle");
    release();
    await eventually(async () => {
      const wanted = steps
        .replace(/.*first.*\n/, "")
        .replace("second", "middle")
        .replace("third", "last");
      assert.equal(await editor.save(), wanted);
    });
  },
);
