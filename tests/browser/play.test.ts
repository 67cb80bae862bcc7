// Playing graphs in the editor. tests/play has the tests of the run itself.

import assert from "node:assert/strict";
import { editorTest, eventually, expectText, type Editor } from "./harness";

const counter = `system: flow
variables: {count: 0, parts: 1}
events: {add: {amount: int}, share: {}}
nodes:
  add:
    type: OnEvent
    Retrigger: ignore
    Output: [count += amount, count *= 2, {type: WaitEvent, Event: share}, count += 100]
  share: {type: OnEvent, Output: count = count // parts}
`;

function partsOf({ page }: Editor) {
  const live = (name: string) => page.getByLabel(`Live value of ${name}`, { exact: true });
  return {
    live,
    stage: page.getByRole("region", { name: "Stage" }),
    status: page.locator(".play-status"),
    banner: page.locator(".play-banner"),
    lit: (light: string) => page.locator(`[data-light=${light}]`),
    click: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    expectValue: (name: string, wanted: string) =>
      eventually(async () => assert.equal(await live(name).inputValue(), wanted)),
  };
}

editorTest(
  "the door says why it stays shut, opens, rewinds, and becomes a scenario",
  { copy: "examples/door", open: "door.yaml" },
  async (editor) => {
    const { page } = editor;
    const { live, stage, status, lit, click, expectValue } = partsOf(editor);
    await click("Play");
    await click("Send interact");
    await expectText(stage, "The door is locked.");
    await expectText(page.locator(".react-flow"), "Condition is false, with has_key = false");
    await live("has_key").click();
    await click("Send interact");
    await page.locator(`[data-thing='["nodes","swing","Done",1]']`).and(lit("waiting")).waitFor();
    await page.keyboard.press("F5");
    await expectText(status, "Paused");
    await expectValue("angle", "90");

    await page.getByLabel("Timeline").press("Home");
    await expectText(status, "Rewound");
    await expectValue("angle", "0");
    await page.getByLabel("Timeline").press("End");
    await expectValue("angle", "90");

    await click("Save as scenario");
    await expectText(page.locator(".file-tab.selected"), "door_2.test.yaml");
    assert.match(await editor.save(), /Open at 90 degrees/);
    assert.match(editor.gsgc("test", "door_2.test.yaml"), /1 passed/);
  },
);

editorTest(
  "a writer plays a dialogue by keyboard, and its markup stays text",
  {
    open: "talk.yaml",
    files: {
      "talk.yaml": `system: dialogue
data: {performers: {mara: {name: <b>Mara</b>}}}
graphs:
  hall:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Performance, Performer: mara, Action: wave}
          - {type: Text, Speaker: mara, Text: "<img src=x> Well?"}
          - type: Selection
            Options: [{Text: Stay., Output: []}, {Text: Go., Output: {type: Jump, Graph: yard}}]
  yard: {nodes: {begin: {type: OnStart, Output: [{type: Text, Text: It rains.}, {type: End}]}}}
`,
    },
  },
  async (editor) => {
    const { page } = editor;
    const { stage, status, lit } = partsOf(editor);
    await page.keyboard.press("F5");
    await expectText(stage, "<b>Mara</b><img src=x> Well?");
    await page.keyboard.press("Enter");
    await expectText(stage, "Stay.");
    await page.keyboard.press("2");
    await expectText(lit("waiting"), "It rains.");
    await page.keyboard.press("Enter");
    await expectText(status, "Finished");
  },
);

editorTest(
  "a run stops at a breakpoint, steps, takes edits, and shows a fault",
  { open: "counter.yaml", files: { "counter.yaml": counter } },
  async (editor) => {
    const { page } = editor;
    const { live, status, banner, lit, click, expectValue } = partsOf(editor);
    await page.locator(`[data-thing='["nodes","add","Output",0]'] button.breakpoint`).click();
    await page.keyboard.press("F5");
    await page.getByLabel("amount of add").fill("5");
    await click("Send add");
    await expectText(lit("paused"), "count += amount");
    await expectValue("count", "5");
    await page.keyboard.press("F10");
    await expectText(lit("paused"), "count *= 2");
    await expectValue("count", "10");
    await page.keyboard.press("F7");
    await expectValue("count", "5");
    await page.keyboard.press("F5");
    await expectText(lit("waiting"), "WaitEvent");

    const statement = (text: string) => page.locator(".react-flow .code-field", { hasText: text });
    await editor.fill(statement("count += 100"), "count += missing");
    await expectText(banner, "The run goes on without your edit");
    await editor.fill(statement("count += missing"), "count += 500");
    await click("Send share");
    await expectValue("count", "510");
    assert.equal(await banner.count(), 0);

    await live("parts").fill("0");
    await click("Send share");
    await expectText(status, "Faulted");
    await expectText(lit("failed"), "count // parts");
  },
);

editorTest(
  "any instance of a world can be watched, and its host nodes answered",
  {
    open: "den.yaml",
    files: {
      "den.yaml": `system: flow
creates: {Wolf: wolf.yaml}
nodes: {begin: {type: OnStart, Output: [{type: Wolf}, {type: Wolf, hp: 5}]}}
`,
      "wolf.yaml": `system:
  extends: flow
  nodes:
    Distance: {kind: query, outputs: {Result: int}}
    Chase: {kind: latent, triggers: [Done, Lost]}
variables: {hp: 10}
events: {howl: {}}
nodes: {howl: {type: OnEvent, Retrigger: ignore, Output: {type: Chase, Lost: hp -= Distance()}}}
`,
    },
  },
  async (editor) => {
    const { page } = editor;
    const { lit, click, expectValue } = partsOf(editor);
    await click("Play");
    await page.getByLabel("Instance to watch").selectOption({ label: "wolf#2" });
    await expectValue("hp", "5");
    await page.getByLabel("Result of Distance").fill("3");
    await click("Send howl");
    await expectText(lit("waiting"), "Chase");
    await click("Lost");
    await expectValue("hp", "2");
  },
);

editorTest(
  "the page that gsgc view writes has a timeline of its scenario",
  { copy: "examples/door", view: ["door.yaml", "--scenario", "door.test.yaml"] },
  async (editor) => {
    const { page } = editor;
    const { stage, lit, expectValue } = partsOf(editor);
    await page.getByLabel("Timeline").press("ArrowRight");
    await expectText(stage, "The door is locked.");
    await expectText(lit("active"), "locked");
    await page.getByLabel("Timeline").press("End");
    await expectText(stage, "The door shuts.");
    await expectValue("angle", "0");
    assert.equal(await page.getByRole("button", { name: "Send interact" }).count(), 0);
  },
);
