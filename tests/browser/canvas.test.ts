// The canvas's gestures, and what it promises about layout.

import assert from "node:assert/strict";
import { Canvas, largeGraph } from "./canvas";
import { editorTest, eventually, expectText, type Editor } from "./harness";

const door = { copy: "examples/door", open: "door.yaml" };
const done = ["nodes", "swing", "Done"];

async function openFile({ page }: Editor, file: string): Promise<void> {
  await page.keyboard.press("Control+o");
  await page.getByRole("combobox", { name: "Open a file" }).fill(file);
  await page.keyboard.press("Enter");
  await expectText(page.locator(".file-tab.selected"), file.replace(/.*\//, ""));
}

editorTest(
  "nothing overlaps in the examples, and opening writes nothing",
  { copy: "examples" },
  async (editor) => {
    const canvas = new Canvas(editor);
    for (const file of ["controller/controller.yaml", "engine/engine.yaml", "graphs/keeper.yaml"]) {
      await openFile(editor, file);
      await canvas.ready();
      assert.ok((await canvas.element.locator(".wire").count()) > 10, file);
      assert.deepEqual(await canvas.flaws(), [], file);
    }
    assert.equal(await editor.page.getByRole("img", { name: "unsaved" }).count(), 0);

    await canvas.element.focus();
    await canvas.press("Control+f");
    await canvas.choose("Moonstones");
    await canvas.element.locator("[data-selected] .verb").dblclick();
    await expectText(editor.page.locator(".file-tab.selected"), "moonstones.yaml");
  },
);

editorTest("a change on disk moves no card, and shows its error on one", door, async (editor) => {
  const canvas = new Canvas(editor);
  await canvas.ready();
  const { '["nodes","locked"]': locked, ...others } = await canvas.positions();
  const added = "  rattle: {type: Log, Message: '<b>{nobody}</b>'}\n";
  editor.write("door.yaml", editor.read("door.yaml").replaceAll(/locked(?=[:}])/g, "shut") + added);
  await expectText(canvas.thing("nodes", "rattle").locator(".box-problem"), "nobody");
  await expectText(canvas.field("nodes", "rattle", "Message"), "<b>{nobody}</b>");
  await canvas.ready();
  const { '["nodes","rattle"]': rattle, ...after } = await canvas.positions();
  assert.ok(rattle);
  assert.deepEqual(after, { ...others, '["nodes","shut"]': locked });
  assert.deepEqual(await canvas.flaws(), []);

  await canvas.drag(canvas.handle("nodes", "use"), await canvas.spot(0.1, 0.2));
  await canvas.press("z");
  const moved = await canvas.positions();
  assert.match(await editor.save(), /editor:[^]*use: \{x: -?\d+, y: -?\d+, folded: true\}/);
  await editor.page.reload();
  await canvas.ready();
  assert.deepEqual(await canvas.positions(), moved);
  assert.equal(await canvas.field("nodes", "use", "Event").count(), 0);
  await canvas.element.press("Shift+L");
  await eventually(async () => assert.notDeepEqual(await canvas.positions(), moved));
});

editorTest("rows are reordered, nested, taken out, rewired and deleted", door, async (editor) => {
  const canvas = new Canvas(editor);
  const verbs = () =>
    canvas
      .thing(...done)
      .locator(".verb, .target")
      .allTextContents();
  await canvas.ready();
  await canvas.drag(canvas.handle(...done, 1), await canvas.pointOn(canvas.thing(...done, 0), 0.1));
  assert.deepEqual(await verbs(), ["Wait", "Log", "Log"]);

  await canvas.press("Escape", "Escape");
  await editor.page.getByRole("button", { name: "Add", exact: true }).click();
  await canvas.element.locator(".picker input").fill("Spawn");
  await canvas.drag(
    canvas.element.getByRole("option", { name: "Spawn Side by side" }),
    await canvas.pointOn(canvas.thing(...done, 3), 0.9),
  );
  await canvas.drag(canvas.handle(...done, 1), canvas.thing(...done, 4, "Body"));
  await expectText(canvas.thing(...done, 3, "Body"), "Open at");

  await canvas.drag(canvas.handle(...done, 3), await canvas.spot(0.1, 0.15));
  assert.deepEqual((await verbs()).slice(0, 2), ["Wait", "Log"]);
  assert.equal(await canvas.element.locator(".card").count(), 5);

  const refusal = ["nodes", "check", "IfFalse", 0];
  await canvas.drag(canvas.thing(...refusal).locator(".port"), canvas.handle("nodes", "swing"));
  await expectText(canvas.thing(...refusal), "swing");
  await canvas.menu(canvas.handle("nodes", "swing"), "Delete");
  assert.doesNotMatch(await editor.save(), /\bswing\b/);
});

editorTest("cards are cut and pasted between tabs, as YAML", door, async (editor) => {
  const canvas = new Canvas(editor);
  await canvas.ready();
  await editor.page.keyboard.down("Shift");
  await canvas.drag(await canvas.spot(0.02, 0.98), canvas.handle("nodes", "check"));
  await editor.page.keyboard.up("Shift");
  await canvas.handle("nodes", "locked").click({ modifiers: ["Shift"] });
  await canvas.press("Control+x");
  await eventually(async () => assert.equal(await canvas.element.locator(".card").count(), 1));
  const clipboard = await editor.page.evaluate(() => navigator.clipboard.readText());
  assert.match(clipboard, /locked: \{type: Log, Message: The door is locked\.\}/);

  await editor.newGraph("gate.yaml", "flow");
  await canvas.ready();
  await canvas.element.focus();
  await canvas.press("Control+v");
  await expectText(canvas.thing("nodes", "check", "IfFalse"), "locked");
  await canvas.press("Control+d");
  await eventually(async () =>
    assert.equal(await canvas.element.locator(".card").getByText("The door is locked.").count(), 2),
  );
  assert.deepEqual(await canvas.flaws(), []);
});

const nest =
  "system: state_machine\nstates:\n  Calm: {}\n  Angry: {transitions: [{to: Calm, after: 1}]}\n  Asleep: {}\n";

editorTest(
  "states are nested and connected, by pointer and by keyboard",
  { files: { "moods.yaml": nest }, open: "moods.yaml" },
  async (editor) => {
    const canvas = new Canvas(editor);
    await canvas.ready();
    await canvas.drag(canvas.handle("states", "Asleep"), canvas.handle("states", "Calm"));
    await canvas.thing("states", "Calm", "states", "Asleep").waitFor();

    await canvas.press("c");
    await canvas.choose("Angry");
    await editor.page.keyboard.press("Tab");
    await editor.page.keyboard.insertText("time > 3");
    await canvas.press("Enter");
    await expectText(
      canvas.thing("states", "Calm", "states", "Asleep", "transitions", 0),
      "when time > 3",
    );

    await canvas.press("ArrowDown", "ContextMenu");
    await editor.page.getByRole("menuitem", { name: "Add a step to exit" }).press("Enter");
    await canvas.choose("Log");
    await canvas.press("Enter");
    await editor.page.keyboard.insertText("Phew.");
    await canvas.press("Enter", "Control+d", "a");
    await canvas.choose("Fail");
    await canvas.press("Alt+ArrowUp", "ArrowDown", "Delete");
    assert.deepEqual(
      await canvas.thing("states", "Angry", "exit").locator(".verb").allTextContents(),
      ["Log", "Fail"],
    );
    assert.deepEqual(await canvas.flaws(), []);

    await canvas.thing("states", "Angry", "transitions", 0).click();
    await canvas.drag(
      canvas.element.locator(".tip"),
      canvas.handle("states", "Calm", "states", "Asleep"),
    );
    assert.match(await editor.save(), /Phew\.[^]*to: Calm\/Asleep, after: 1/);
  },
);

editorTest(
  "a large graph draws only what is in sight, and a viewer can't change it",
  { files: { "large.yaml": largeGraph(1000) }, view: ["large.yaml"] },
  async (editor) => {
    const canvas = new Canvas(editor);
    await canvas.ready();
    assert.ok((await canvas.element.locator(".card").count()) < 60);
    await canvas.element.press("/");
    await canvas.choose("n987");
    await expectText(canvas.element.locator("[data-selected]"), "Card 987");
    await canvas.press("Delete", "a", "Enter");
    assert.equal(await canvas.element.locator(".picker, .add, .typing").count(), 0);
    await expectText(canvas.thing("nodes", "n987"), "Card 987");
  },
);
