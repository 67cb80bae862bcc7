// Runs inside a page that `gsgc view` wrote, and leaves its verdict on the body for check.sh.
export {};

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLInputElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
function textOf(selector) {
  return [...document.querySelectorAll(selector)].map((part) => part.textContent).join(" ");
}

/**
 * @param {string} selector
 * @param {string} wanted
 */
function expectText(selector, wanted) {
  expect(textOf(selector).includes(wanted), `${selector} shows ${wanted}`);
}

/**
 * @param {boolean} holds
 * @param {string} claim
 */
function expect(holds, claim) {
  if (!holds) {
    throw new Error(`expected that ${claim}`);
  }
}

/** @param {string} text */
function searchFor(text) {
  find("#search").value = text;
  find("#search").dispatchEvent(new Event("input"));
  find("#search").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
}

/** @param {string} label */
function stepTo(label) {
  for (let steps = 0; steps < 1000 && !textOf("#moment").includes(label); ++steps) {
    find("#forward").click();
  }
  expectText("#moment", label);
}

function checkCamera() {
  const place = () => find("#canvas svg").getBoundingClientRect();
  const fitted = place();
  find("#canvas").dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 40 }));
  expect(Math.round(place().x - fitted.x) === 40, "dragging pans");
  find("#canvas").dispatchEvent(new WheelEvent("wheel", { deltaY: -200 }));
  expect(place().width > fitted.width * 1.2, "the wheel zooms");
  find("#fit").click();
  expect(place().width === fitted.width, "Fit undoes both");
  find("#canvas").dispatchEvent(new PointerEvent("pointerdown"));
}

function checkDoor() {
  checkCamera();
  find(".node text").dispatchEvent(new MouseEvent("click", { bubbles: true }));
  expectText("#inspector", "OnEvent, examples/door/door.yaml:");
  searchFor("TWEEN");
  expectText("#found", "1 found");
  expectText(".match.selected", "swing");
  stepTo("tick 1,");
  expectText(".node.active", "swing");
  expectText("#variables .changed", "angle");
  stepTo("tick 30,");
  expect(!textOf(".node.active").includes("swing"), "the tween has ended");
  expectText("#records", "Open at 90 degrees.");
  find("#back").click();
  expectText(".node.active", "swing");
}

function checkPatrol() {
  expectText(".node.active", "Walk");
  stepTo("send noise");
  expectText(".edge.fired", "on noise");
  expectText(".node.active", "Investigate");
  expect(!textOf(".node.active").includes("Walk"), "Walk has been left");
}

function checkFunctions() {
  expectText(".node.fired", "let rest = a % b");
  searchFor("local before");
  expectText("#inspector", "hp - before");
}

function checkMaps() {
  stepTo("send tidy");
  expectText("#variables .changed", '{sword: {item: "rope", count: 5}}');
}

function checkHostileText() {
  expectText("#tabs", "</script>");
  searchFor("дверь");
  expectText(".match", '<b>"дверь"\\N扉');
  expectText("#inspector", "<img src=x>");
  stepTo("send <i>poke</i>");
  expectText("#variables", "</script><!--");
  expectText("#tabs [aria-selected=true]", "second");
  expect(document.querySelector("b, i, img") === null, "no text became markup");
  find("#tabs button").click();
  expectText("#canvas", "begin");
}

/** @type {Record<string, () => void>} */
const checks = {
  "door.yaml": checkDoor,
  "patrol.yaml": checkPatrol,
  "functions.yaml": checkFunctions,
  "maps.yaml": checkMaps,
  "hostile_text.yaml": checkHostileText,
};
try {
  checks[document.title]();
  document.body.dataset.result = "passed";
} catch (error) {
  document.body.dataset.result = String(error);
}
