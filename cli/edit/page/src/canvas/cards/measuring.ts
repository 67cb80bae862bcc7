// Tells the scene how large each card and label has come out, and where its ports are.
import type { Measure } from "../scene/arrange";
import type { Memory } from "../scene/scene";
import { redraw } from "../state";

const watched = new WeakMap<Element, { memory: Memory; key: string }>();

function measure(box: HTMLElement): Measure {
  const ports: Measure["ports"] = {};
  for (const port of box.querySelectorAll<HTMLElement>("[data-port]")) {
    ports[port.dataset.port ?? ""] = Math.round(port.offsetTop + port.offsetHeight / 2);
  }
  return { width: box.offsetWidth, height: box.offsetHeight, ports };
}

function report(boxes: HTMLElement[]) {
  let hasChanged = false;
  for (const box of boxes) {
    const owner = watched.get(box);
    // A field grows while it is typed in, and its neighbours should not shuffle with each key.
    if (!owner || box.offsetWidth === 0 || box.querySelector(".typing")) continue;
    const measured = measure(box);
    if (JSON.stringify(measured) === JSON.stringify(owner.memory.measures.get(owner.key))) continue;
    owner.memory.measures.set(owner.key, measured);
    hasChanged = true;
  }
  if (hasChanged) redraw();
}

/** All boxes share it, so that the scene is made again once for a frame, however many have changed. */
const observer = new ResizeObserver((entries) =>
  report(entries.map(({ target }) => target as HTMLElement)),
);

/** Measures a box now, and whenever its size changes. Returns a function that stops this. */
export function watchSize(box: HTMLElement, memory: Memory, key: string): () => void {
  const afterTyping = () => setTimeout(() => report([box]));
  watched.set(box, { memory, key });
  observer.observe(box);
  box.addEventListener("focusout", afterTyping);
  return () => {
    observer.unobserve(box);
    box.removeEventListener("focusout", afterTyping);
  };
}
