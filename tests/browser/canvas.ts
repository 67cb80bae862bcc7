// Finds things on the canvas, and does to them what a hand would.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Editor } from "./harness";

type Path = (string | number)[];

interface Point {
  x: number;
  y: number;
}

export class Canvas {
  readonly element: Locator;

  constructor(private readonly editor: Editor) {
    this.element = editor.page.locator(".canvas");
  }

  /** Waits until every edit is answered, and the graph is laid out and in view. */
  async ready(): Promise<void> {
    await this.editor.settled();
    await this.editor.page.locator(".canvas.ready").waitFor();
    await this.editor.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** A card, row, case, list of steps, state or label. */
  thing(...path: Path): Locator {
    return this.element.locator(`div[data-thing='${JSON.stringify(path)}']`);
  }

  /** The icon of a card, row or state, by which it can be pressed without opening a field. */
  handle(...path: Path): Locator {
    return this.thing(...path)
      .locator(".role")
      .first();
  }

  field(...path: Path): Locator {
    return this.element.locator(`[data-field='${JSON.stringify(path)}']`);
  }

  /** Returns a point of the window, given as shares of the canvas's width and height. */
  async spot(across: number, down: number): Promise<Point> {
    const box = await this.element.boundingBox();
    assert.ok(box);
    return { x: box.x + box.width * across, y: box.y + box.height * down };
  }

  /** Returns the middle of an element, or a point that is `down` of the way from its top to its bottom. */
  async pointOn(target: Locator | Point, down = 0.5): Promise<Point> {
    if ("x" in target) return target;
    await target.waitFor();
    const box = await target.boundingBox();
    assert.ok(box);
    return { x: box.x + box.width / 2, y: box.y + box.height * down };
  }

  async drag(from: Locator | Point, to: Locator | Point): Promise<void> {
    const { mouse } = this.editor.page;
    const [start, end] = [await this.pointOn(from), await this.pointOn(to)];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 3 });
    await mouse.move(end.x, end.y);
    await mouse.up();
    await this.ready();
  }

  /** Presses keys one after another, each once the page has done with the one before. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.editor.page.keyboard.press(key);
      await this.ready();
    }
  }

  /** Takes the best match in the palette, or whichever list is open. */
  async choose(words: string): Promise<void> {
    await this.element.locator(".picker input").fill(words);
    await this.press("Enter");
  }

  async addAt(across: number, down: number, words: string): Promise<void> {
    const { x, y } = await this.spot(across, down);
    await this.editor.page.mouse.dblclick(x, y);
    await this.choose(words);
  }

  async fill(path: Path, text: string): Promise<void> {
    const holder = this.field(...path).or(this.thing(...path));
    await this.editor.fill(holder.locator(".code-field").first(), text);
    await this.ready();
  }

  async menu(target: Locator, title: string): Promise<void> {
    await target.click({ button: "right" });
    await this.editor.page.getByRole("menuitem", { name: title }).click();
    await this.element.and(this.editor.page.locator(":focus-within")).waitFor();
    await this.ready();
  }

  /** Returns where each card, state and label is, by its path. */
  positions(): Promise<Record<string, string>> {
    return this.element.locator(".react-flow__node").evaluateAll((nodes) => {
      const entries = nodes.map((node) => [node.dataset.id ?? "", node.style.transform] as const);
      return Object.fromEntries(entries);
    });
  }

  /** Returns a line for each two boxes that overlap, each wire through a box, and each text that is cut off. */
  flaws(): Promise<string[]> {
    return this.element.evaluate(findFlaws);
  }
}

/** It runs in the page. */
function findFlaws(canvas: Element): string[] {
  const nameOf = (element: Element) => {
    const holder = element.closest("[data-thing], [data-cable]");
    return holder?.getAttribute("data-thing") ?? holder?.getAttribute("data-cable");
  };
  const boxes = [...canvas.querySelectorAll(".box")].map((box) => {
    return { name: nameOf(box), rect: box.getBoundingClientRect() };
  });
  const flaws = new Set<string>();
  boxes.forEach(({ name, rect: a }, index) => {
    for (const { name: other, rect: b } of boxes.slice(0, index)) {
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
        flaws.add(`${name} overlaps ${other}`);
      }
    }
  });
  for (const wire of canvas.querySelectorAll<SVGPathElement>(".wire .stroke")) {
    const toWindow = wire.getScreenCTM() ?? undefined;
    for (let along = 0; along < wire.getTotalLength(); along += 8) {
      const { x, y } = wire.getPointAtLength(along).matrixTransform(toWindow);
      const crossed = boxes.find(
        ({ rect }) =>
          x > rect.left + 2 && x < rect.right - 2 && y > rect.top + 2 && y < rect.bottom - 2,
      );
      if (crossed) flaws.add(`the wire of ${nameOf(wire)} passes through ${crossed.name}`);
    }
  }
  for (const text of canvas.querySelectorAll(".box :is(.code-field, select, .name, code)")) {
    const edge = text.closest(".box")?.getBoundingClientRect().right ?? 0;
    if (text.scrollWidth > text.clientWidth + 1 || text.getBoundingClientRect().right > edge) {
      flaws.add(`"${text.textContent}" is cut off in ${nameOf(text)}`);
    }
  }
  return [...flaws];
}

/** Returns a flow graph of `count` cards with positions, each of which has steps and leads to the next. */
export function largeGraph(count: number): string {
  const numbers = [...Array(count).keys()];
  const nodes = numbers.map((n) => {
    const onward = n + 1 < count ? `, n${n + 1}` : "";
    return `  n${n}: {type: Do, Output: [total += ${n}, {log: "Card ${n}: {total}"}${onward}]}`;
  });
  const places = numbers.map(
    (n) => `    n${n}: {x: ${(n % 40) * 280}, y: ${Math.floor(n / 40) * 190}}`,
  );
  const head = [
    "system: flow",
    "variables: {total: 0}",
    "nodes:",
    "  begin: {type: OnStart, Output: n0}",
  ];
  const block = ["editor:", "  nodes:", "    begin: {x: -240, y: 0}", ...places];
  return [...head, ...nodes, ...block, ""].join("\n");
}
