// Builds a graph of each topology from nothing, through the page alone, and plays it.

import assert from "node:assert/strict";
import { Canvas } from "./canvas";
import { editorTest, eventually, expectText, type Editor } from "./harness";

function click({ page }: Editor, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

function expectLive({ page }: Editor, name: string, wanted: string): Promise<void> {
  const live = page.getByLabel(`Live value of ${name}`, { exact: true });
  return eventually(async () => assert.equal(await live.inputValue(), wanted));
}

/** Adds a variable or event in the panel, and returns its row, which can be dragged. */
async function declare(editor: Editor, what: string, name: string) {
  await editor.page.getByRole("button", { name: new RegExp(`^Add an? ${what}$`) }).click();
  await editor.fill(editor.page.locator(".name-field.typing"), name);
  await editor.settled();
  return editor.page.locator("[draggable=true]", { hasText: name });
}

async function rename(editor: Editor, name: string): Promise<void> {
  await editor.page.keyboard.press("F2");
  await editor.page.locator(".name-input").fill(name);
  await new Canvas(editor).press("Enter");
}

editorTest("a flow graph is built and played", {}, async (editor) => {
  const canvas = new Canvas(editor);
  await editor.newGraph("bell.yaml", "flow");
  await canvas.ready();
  const rings = await declare(editor, "variable", "rings");
  const pull = await declare(editor, "event", "pull");

  await canvas.drag(pull, await canvas.spot(0.1, 0.15));
  await canvas.choose("On pull");
  await rename(editor, "pulled");
  const steps = ["nodes", "pulled", "Output"];
  await canvas.drag(rings, canvas.thing(...steps));
  await canvas.fill([...steps, 0], "rings += 1");

  await canvas.thing(...steps).hover();
  await canvas.drag(canvas.thing(...steps).locator(".port"), await canvas.spot(0.45, 0.25));
  await canvas.choose("If");
  await rename(editor, "enough");
  await canvas.fill(["nodes", "enough", "Condition"], "rings >= 2");
  await click(editor, "Add a step to IfTrue");
  await canvas.choose("Log");
  await canvas.fill(["nodes", "enough", "IfTrue", 0, "Message"], "Rung {rings} times.");
  assert.deepEqual(await canvas.flaws(), []);
  assert.match(await editor.save(), /enough/);
  editor.gsgc("check", "bell.yaml");

  await click(editor, "Play");
  await click(editor, "Send pull");
  await click(editor, "Send pull");
  await expectText(editor.page.getByRole("region", { name: "Stage" }), "Rung 2 times.");
});

editorTest("a state machine is built and played", {}, async (editor) => {
  const canvas = new Canvas(editor);
  await editor.newGraph("lamp.yaml", "state_machine");
  const flick = await declare(editor, "event", "flick");
  await canvas.ready();
  await canvas.element.focus();
  await canvas.press("Control+a", "Delete");

  await canvas.addAt(0.15, 0.3, "State");
  await rename(editor, "Dark");
  await canvas.handle("states", "Dark").hover();
  await canvas.drag(canvas.thing("states", "Dark").locator(".plug"), await canvas.spot(0.65, 0.3));
  await canvas.choose("State");
  await canvas.press("Escape");
  await canvas.drag(flick, canvas.thing("states", "Dark", "transitions", 0));
  await canvas.element.locator(".state .role").last().click();
  await rename(editor, "Lit");
  await canvas.handle("states", "Lit").hover();
  await click(editor, "Add a step to enter");
  await canvas.choose("Log");
  await canvas.fill(["states", "Lit", "enter", 0, "Message"], "Click.");

  await canvas.handle("states", "Lit").hover();
  await canvas.drag(
    canvas.thing("states", "Lit").locator(".state-tools .plug"),
    canvas.handle("states", "Dark"),
  );
  await canvas.fill(["states", "Lit", "transitions", 0, "after"], "600");
  await canvas.press("Enter");
  await canvas.fill(["states", "Lit", "transitions", 0, "priority"], "2");
  await expectText(canvas.thing("states", "Lit", "transitions", 0), "after 600priority 2");
  assert.deepEqual(await canvas.flaws(), []);
  assert.match(await editor.save(), /to: Dark, after: 600, priority: 2/);

  const active = canvas.element.locator("[data-light=active] .name");
  await click(editor, "Play");
  await expectText(active, "Dark");
  await click(editor, "Send flick");
  await expectText(active, "Lit");
  await expectText(editor.page.getByRole("region", { name: "Stage" }), "Click.");
});

editorTest("a dataflow graph is built and played", {}, async (editor) => {
  const canvas = new Canvas(editor);
  await editor.newGraph("motor.yaml", "dataflow");
  await canvas.ready();
  await canvas.element.focus();
  await canvas.press("Control+a", "Delete");
  const rpm = await declare(editor, "variable", "rpm");
  await canvas.drag(rpm, await canvas.spot(0.05, 0.3));
  await canvas.fill(["variables", "rpm"], "800");

  await canvas.drag(
    canvas.thing("variables", "rpm").locator(".port"),
    await canvas.spot(0.35, 0.3),
  );
  await canvas.choose("Multiply");
  await rename(editor, "doubled");
  const factor = ["nodes", "doubled", "B"];
  await canvas.drag(canvas.thing("variables", "rpm").locator(".port"), canvas.field(...factor));
  await expectText(canvas.field(...factor), "rpm");
  await canvas.fill(factor, "2");
  await canvas.drag(
    canvas.thing("nodes", "doubled").locator(".port.out"),
    await canvas.spot(0.7, 0.3),
  );
  await canvas.choose("Output");
  await rename(editor, "pitch");
  assert.equal(await canvas.element.locator(".wire").count(), 2);
  assert.deepEqual(await canvas.flaws(), []);
  assert.match(await editor.save(), /pitch: doubled/);

  await click(editor, "Play");
  await expectText(editor.page.getByRole("region", { name: "Live" }), "1600");
  await expectLive(editor, "rpm", "800");
});
