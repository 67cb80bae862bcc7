// The page that `gsgc view` writes. page.cpp and timeline.cpp make its data. Users' text only ever
// goes into the document as text nodes.

/**
 * @typedef {{kind: string, name: string, value: string}} Row
 * @typedef {object} Box
 * @property {string} title
 * @property {string} type
 * @property {string} doc
 * @property {string} place
 * @property {Row[]} rows
 * @property {number | null} state Its index among the program's states.
 * @property {number[]} points The trace points that stand for it.
 * @property {string} shows The variable or output that it stands for, if any.
 * @typedef {{from: number, to: number, label: string, point: number | null}} Arrow
 * @typedef {{name: string, svg: string, boxes: Box[], arrows: Arrow[]}} Graph
 * @typedef {object} Moment
 * @property {string} label
 * @property {number} time
 * @property {string} status
 * @property {number[]} fired Trace points.
 * @property {number[]} waiting Trace points.
 * @property {number[]} states
 * @property {Record<string, string>} changes The values that differ from the moment before.
 * @property {string[]} records
 * @typedef {{moments: Moment[], cut: boolean}} Timeline
 * @typedef {{graph: number, box: number}} Place
 */

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
function element(tag, children, className = "") {
  const made = document.createElement(tag);
  made.append(...children);
  made.className = className;
  return made;
}

/** @type {{title: string, graphs: Graph[], timeline: Timeline | null}} */
const { title, graphs, timeline } = JSON.parse(part("data").textContent ?? "");
const canvas = part("canvas");
const search = /** @type {HTMLInputElement} */ (part("search"));
const slider = /** @type {HTMLInputElement} */ (part("slider"));
const moments = timeline?.moments ?? [];
const camera = { x: 0, y: 0, scale: 1 };
let shown = 0;
/** @type {Place[]} */
let matches = [];
let nextMatch = 0;
let playing = 0;

// The picture.

function picture() {
  return /** @type {SVGSVGElement} */ (canvas.firstElementChild);
}

/**
 * @param {"b" | "f" | "a"} kind A box, the frame around its children, or an arrow.
 * @param {number} index
 */
function drawn(kind, index) {
  return document.getElementById(`g0${kind}${index}`);
}

/** @param {number} index */
function showGraph(index) {
  shown = index;
  const svg = new DOMParser().parseFromString(graphs[index].svg, "image/svg+xml").documentElement;
  // Graphviz titles each part with its internal name, which would show as a tooltip.
  svg.querySelectorAll("title").forEach((tooltip) => tooltip.remove());
  canvas.replaceChildren(svg);
  [...part("tabs").children].forEach((tab, other) => {
    tab.setAttribute("aria-selected", String(other === index));
  });
  fit();
  markMatches();
  lightUp();
}

function moveCamera(right = 0, down = 0) {
  camera.x += right;
  camera.y += down;
  picture().style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
}

function fit() {
  const width = picture().width.baseVal.value;
  const height = picture().height.baseVal.value;
  camera.scale = Math.min(canvas.clientWidth / width, canvas.clientHeight / height, 1.25);
  camera.x = (canvas.clientWidth - width * camera.scale) / 2;
  camera.y = (canvas.clientHeight - height * camera.scale) / 2;
  moveCamera();
}

/** @param {number} factor */
function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(Math.max(camera.scale * factor, 0.005), 8);
  const change = 1 - scale / camera.scale;
  camera.scale = scale;
  moveCamera((x - camera.x) * change, (y - camera.y) * change);
}

/** @param {Place} place */
function goTo({ graph, box }) {
  if (graph !== shown) {
    showGraph(graph);
  }
  zoom(Math.max(1, 0.8 / camera.scale));
  const target = /** @type {Element} */ (drawn("b", box)).getBoundingClientRect();
  const view = canvas.getBoundingClientRect();
  moveCamera(
    view.x + view.width / 2 - (target.x + target.width / 2),
    view.y + view.height / 2 - (target.y + target.height / 2),
  );
  inspect(box);
}

function listenToPointer() {
  let travelled = 0;
  canvas.addEventListener("pointerdown", () => (travelled = 0));
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) {
      travelled += Math.abs(event.movementX) + Math.abs(event.movementY);
      moveCamera(event.movementX, event.movementY);
    }
  });
  canvas.addEventListener("click", (event) => {
    const box = /** @type {Element} */ (event.target).closest(".node, .cluster");
    if (box && travelled < 5) {
      inspect(Number(box.id.slice("g0b".length)));
    }
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const view = canvas.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 500), event.clientX - view.x, event.clientY - view.y);
  });
}

// The inspector and the search.

/** @param {Box} box */
function nameOf(box) {
  return box.title || box.type || "Assignments";
}

/**
 * @param {string} name
 * @param {string} value
 */
function tableRow(name, value, className = "") {
  return element("tr", [element("th", [name]), element("td", [value])], className);
}

/**
 * A button that leads along one of a box's arrows.
 * @param {Arrow} arrow
 * @param {number} box
 */
function linkAlong(arrow, box) {
  const graph = shown;
  const [word, other] = arrow.from === box ? ["to", arrow.to] : ["from", arrow.from];
  const text = `${word} ${nameOf(graphs[graph].boxes[other])}\n${arrow.label}`;
  const link = element("button", [text.trim()]);
  link.onclick = () => goTo({ graph, box: other });
  return link;
}

/** @param {number} index */
function inspect(index) {
  const { boxes, arrows } = graphs[shown];
  const box = boxes[index];
  canvas.querySelector(".selected")?.classList.remove("selected");
  drawn("b", index)?.classList.add("selected");
  const rows = box.rows.map((row) =>
    tableRow(row.name, row.kind === "input" ? row.value : `(${row.kind})`));
  const links = arrows.filter((arrow) => arrow.from === index || arrow.to === index);
  part("inspector").replaceChildren(
    element("h2", [nameOf(box)]),
    element("p", [box.title && box.type ? `${box.type}, ${box.place}` : box.place], "note"),
    element("p", [box.doc]),
    element("table", rows),
    ...links.map((arrow) => linkAlong(arrow, index)),
  );
}

function findMatches() {
  const wanted = search.value.trim().toLowerCase();
  matches = graphs.flatMap(({ boxes, arrows }, graph) => {
    /** @param {string} text */
    const holds = (text) => wanted !== "" && text.toLowerCase().includes(wanted);
    const sources = new Set(arrows.filter(({ label }) => holds(label)).map(({ from }) => from));
    return boxes.flatMap(({ title, type, rows }, box) => {
      const texts = [title, type, ...rows.flatMap(({ name, value }) => [name, value])];
      return sources.has(box) || texts.some(holds) ? [{ graph, box }] : [];
    });
  });
  nextMatch = 0;
  part("found").textContent = wanted && `${matches.length} found`;
  markMatches();
}

function markMatches() {
  canvas.querySelectorAll(".match").forEach((box) => box.classList.remove("match"));
  for (const { box } of matches.filter(({ graph }) => graph === shown)) {
    drawn("b", box)?.classList.add("match");
  }
}

// The timeline.

/**
 * Gives the tests of whether a box has just run, and whether it is waiting or an active state.
 * @param {Moment} moment
 */
function lightsOf(moment) {
  const fired = new Set(moment.fired);
  const waiting = new Set(moment.waiting);
  const states = new Set(moment.states);
  return {
    /** @param {Box} box */
    fired: (box) =>
      box.points.some((point) => fired.has(point)) ||
      (moment !== moments[0] && Object.hasOwn(moment.changes, box.shows)),
    /** @param {Box} box */
    active: (box) => states.has(box.state ?? -1) || box.points.some((point) => waiting.has(point)),
  };
}

function lightUp() {
  const moment = moments[slider.valueAsNumber];
  if (!moment) {
    return;
  }
  for (const [light, isLit] of Object.entries(lightsOf(moment))) {
    graphs[shown].boxes.forEach((box, index) => {
      drawn("b", index)?.classList.toggle(light, isLit(box));
      drawn("f", index)?.classList.toggle(light, isLit(box));
    });
    graphs.forEach(({ boxes }, index) => {
      part("tabs").children[index].classList.toggle(light, boxes.some(isLit));
    });
  }
  graphs[shown].arrows.forEach(({ point }, index) => {
    drawn("a", index)?.classList.toggle("fired", moment.fired.includes(point ?? -1));
  });
}

/** @param {number} wanted */
function showMoment(wanted) {
  const index = Math.min(Math.max(wanted, 0), moments.length - 1);
  const moment = moments[index];
  slider.valueAsNumber = index;
  const isCut = timeline?.cut && index === moments.length - 1;
  part("moment").textContent =
    `${index + 1}/${moments.length}: ${moment.label}, at ${moment.time.toFixed(2)} s, ` +
    (isCut ? "where the recording is full" : moment.status);
  const values = new Map(moments.slice(0, index + 1).flatMap((m) => Object.entries(m.changes)));
  part("variables").replaceChildren(
    ...[...values].map(([name, value]) =>
      tableRow(name, value, index > 0 && Object.hasOwn(moment.changes, name) ? "changed" : "")),
  );
  part("records").replaceChildren(...moment.records.map((record) => element("li", [record])));
  lightUp();
  // Follow the run into another graph once it has left this one.
  const tabs = [...part("tabs").children];
  const busy = tabs.filter((tab) => tab.matches(".fired, .active"));
  if (busy.length > 0 && !busy.includes(tabs[shown])) {
    showGraph(tabs.indexOf(busy[0]));
  }
}

function togglePlay() {
  const advance = () =>
    slider.valueAsNumber < moments.length - 1 ? showMoment(slider.valueAsNumber + 1) : togglePlay();
  clearInterval(playing);
  playing = playing ? 0 : setInterval(advance, 200);
  part("play").textContent = playing ? "Pause" : "Play";
}

function setUpTimeline() {
  part("timeline").hidden = part("run").hidden = false;
  slider.max = String(moments.length - 1);
  slider.oninput = () => showMoment(slider.valueAsNumber);
  part("back").onclick = () => showMoment(slider.valueAsNumber - 1);
  part("forward").onclick = () => showMoment(slider.valueAsNumber + 1);
  part("play").onclick = togglePlay;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target === search) {
    if (event.key === "Enter" && matches.length > 0) {
      goTo(matches[nextMatch++ % matches.length]);
    }
  } else if (event.key === "/") {
    event.preventDefault();
    search.focus();
  } else if (event.target !== slider && event.key === "ArrowLeft") {
    part("back").click();
  } else if (event.target !== slider && event.key === "ArrowRight") {
    part("forward").click();
  }
}

document.title = title;
graphs.forEach(({ name }, index) => {
  const tab = element("button", [name]);
  tab.setAttribute("role", "tab");
  tab.onclick = () => showGraph(index);
  part("tabs").append(tab);
});
part("fit").onclick = fit;
part("zoom-in").onclick = () => zoom(1.25);
part("zoom-out").onclick = () => zoom(0.8);
search.oninput = findMatches;
document.addEventListener("keydown", onKey);
listenToPointer();
if (timeline) {
  setUpTimeline();
}
showGraph(0);
if (timeline) {
  showMoment(0);
}
