import assert from "node:assert/strict";
import { editorTest, expectText } from "./harness";

const stage = `id: stage
extends: flow
types: {Beam: {enum: [flood, spot]}}
nodes:
  Light:
    kind: action
    doc: Points a lamp.
    inputs:
      Lit: {type: bool, default: true}
      Power: {type: float, min: 0, max: 100, default: 50, doc: In per cent.}
      Shape: {type: Beam, default: flood}
      At: {type: vec3, default: [0, 0, 0]}
      Tint: {type: color, default: [1, 1, 1]}
`;

const show = `system: stage.system.yaml
nodes:
  begin: {type: OnStart, Output: key}
  key:
    type: Light
`;

const files = { "stage.system.yaml": stage, "show.yaml": show };

editorTest("a descriptor gives the controls", { files, open: "show.yaml" }, async (editor) => {
  const { page } = editor;
  await editor.selectInSource("Light");
  await expectText(page.locator(".inspector"), "Points a lamp.");
  await expectText(page.locator(".inspector"), "In per cent.");
  await editor.inspector("Lit").click();
  await editor.inspector("Power, from 0 to 100").fill("75");
  await editor.inspector("Shape").selectOption("spot");
  await editor.fill(editor.inspector("At x"), "1");
  await editor.fill(editor.inspector("At z"), "-2.5");
  await editor.inspector("Pick Tint").fill("#ff0033");
  const inputs = [
    "Lit: false",
    "Power: 75",
    "Shape: spot",
    "At: [1, 0, -2.5]",
    "Tint: [1, 0, 0.2]",
  ];
  const lit = show + inputs.map((line) => `    ${line}\n`).join("");
  assert.equal(await editor.save(), lit);

  await editor.inspector("Source of Power").click();
  await page.getByRole("menuitem", { name: "Turn into a new variable" }).click();
  await page.getByRole("button", { name: "Create" }).click();
  await expectText(page.getByLabel("Default of power"), "75");
  assert.match(await editor.save(), /Power: power\n/);
  await editor.fill(page.getByLabel("Default of power"), "20");
  await editor.settled();
  await editor.inspector("Source of Power").click();
  await page.getByRole("menuitem", { name: "Use a plain value" }).click();
  await expectText(editor.inspector("Power"), "20");
  assert.match(await editor.save(), /Power: 20(\.0)?\n/);
});

editorTest(
  "declarations and transitions",
  { copy: "examples/patrol", open: "patrol.yaml" },
  async (editor) => {
    const { page } = editor;
    await page.getByRole("button", { name: "Add a variable" }).click();
    await page.locator(".name-field.typing").waitFor();
    await page.keyboard.type("alert\n");
    await editor.fill(editor.inspector("Type"), "bool");
    await page.getByRole("checkbox", { name: "Default of alert" }).click();

    await page.getByRole("button", { name: "next", exact: true }).dblclick();
    await page.keyboard.type("waypoint\n");

    await editor.selectInSource("after: 2");
    await editor.inspector("To").selectOption({ label: "Investigate" });
    await editor.fill(editor.inspector("When"), "alert");
    const saved = await editor.save();
    // Only a name that was on disk can be in a save.
    assert.deepEqual(saved.match(/was: \w+/g), ["was: next"]);
    assert.match(saved, /alert: (true|\{type: bool, default: true\})\n/);
    assert.match(saved, /Target: route\[waypoint\]/);
    assert.match(saved, /\[\{to: Investigate, when: alert, after: 2\}\]/);
  },
);

editorTest(
  "a table's rows in a file of their own",
  { copy: "examples/shop", open: "shop.yaml" },
  async (editor) => {
    const { page } = editor;
    const items = editor.read("items.yaml");
    await page.getByRole("tab", { name: "items", exact: true }).click();
    await editor.fill(page.getByLabel("price of rope"), "4");
    await page.getByRole("button", { name: "Add a row" }).click();
    await page.keyboard.type("torch\n");
    await page.getByLabel("price of torch").waitFor();
    await page.keyboard.press("Control+z");
    await page.getByLabel("price of torch").waitFor({ state: "detached" });
    await editor.save();
    assert.equal(editor.read("items.yaml"), items.replace("price: 3,", "price: 4,"));
  },
);

editorTest(
  "a rename reaches a variant, and is undone there too",
  { copy: "examples/enemy", open: "wolf.yaml" },
  async (editor) => {
    const { page } = editor;
    const cub = editor.read("cub.yaml");
    await page.getByRole("button", { name: "laziness", exact: true }).dblclick();
    await page.keyboard.type("sloth\n");
    await page.getByRole("tab", { name: "cub.yaml" }).click();
    await expectText(page.getByLabel("Default of sloth"), "0.9");
    await page.keyboard.press("Control+z");
    await editor.settled();
    assert.equal(await page.getByRole("img", { name: "unsaved" }).count(), 0);

    await editor.fill(page.getByLabel("Default of hunger"), "2");
    assert.equal(await editor.save(), cub.replace("{hp: 8}", "{hp: 8, hunger: 2.0}"));
  },
);
