// What every card, row, case and label has: its selection, its problems, and its marks from a run.
import clsx from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { createContext, useContext, useEffect, useRef, type HTMLAttributes } from "react";
import { useShallow } from "zustand/shallow";
import type { Path, Problem } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import type { Plug } from "../actions/wiring";
import { pressPort } from "../gestures/pointer";
import { useMarks } from "../marks";
import type { Content, Memory } from "../scene/scene";
import { useCanvas } from "../state";

export interface Drawing {
  file: string;
  content: Content;
  memory: Memory;
  readOnly: boolean;
}

export const DrawingContext = createContext<Drawing | undefined>(undefined);

export function useDrawing(): Drawing {
  const drawing = useContext(DrawingContext);
  if (!drawing) throw new Error("A card is outside the canvas.");
  return drawing;
}

export function useMark(key: string) {
  const { file } = useDrawing();
  return useMarks((marks) => (marks.file === file ? marks.byKey.get(key) : undefined));
}

/** Returns a ref for an element that plays `frames` whenever the pulse changes. */
export function usePulse<Flashing extends Element>(pulse: number | undefined, frames: Keyframe[]) {
  const element = useRef<Flashing>(null);
  const last = useRef(pulse);
  useEffect(() => {
    if (pulse !== undefined && pulse !== last.current) {
      element.current?.animate(frames, { duration: 700, easing: "ease-out" });
    }
    last.current = pulse;
  }, [pulse, frames]);
  return element;
}

export function worstOf(problems: Problem[] | undefined): Problem | undefined {
  return problems?.find(({ severity }) => severity === "error") ?? problems?.[0];
}

const flash = [{ offset: 0, outline: "2px solid var(--running)" }];

export function Thing({ path, ...rest }: HTMLAttributes<HTMLDivElement> & { path: Path }) {
  const key = pathKey(path);
  const { content } = useDrawing();
  const isSelected = useCanvas((state) => state.selectedKeys.has(key) && !state.selectedCable);
  const mark = useMark(key);
  return (
    <div
      ref={usePulse<HTMLDivElement>(mark?.pulse, flash)}
      data-thing={key}
      data-selected={isSelected || undefined}
      data-light={mark?.light}
      data-problem={worstOf(content.problems.get(key))?.severity}
      {...rest}
    />
  );
}

/** A dot in the margin of a row. It takes no room, so that setting it moves nothing. */
export function Breakpoint({ path }: { path: Path }) {
  const { file } = useDrawing();
  const [toggle, isSet] = useMarks(
    useShallow((marks) => {
      const mark = marks.file === file ? marks.byKey.get(pathKey(path)) : undefined;
      return [marks.toggleBreakpoint, mark?.breakpoint ?? false] as const;
    }),
  );
  if (!toggle && !isSet) return null;
  return (
    <button
      className="breakpoint"
      aria-label="Breakpoint"
      aria-pressed={isSet}
      title="Breakpoint (F9)"
      tabIndex={-1}
      onClick={() => toggle?.(file, path)}
    />
  );
}

/** The sign of a problem and the note from a run, at the end of a row. They take no room either. */
export function Badges({ path }: { path: Path }) {
  const key = pathKey(path);
  const problems = useDrawing().content.problems.get(key);
  const note = useMark(key)?.note;
  const worst = worstOf(problems);
  if (!note && !worst) return null;
  const Icon = worst?.severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <span className="badges">
      <span>
        {note && (
          <span className="note" title={note}>
            {note}
          </span>
        )}
        {worst && (
          <span
            className={worst.severity}
            title={problems?.map(({ message }) => message).join("\n")}
          >
            <Icon />
          </span>
        )}
      </span>
    </span>
  );
}

interface PortProps {
  side: "in" | "out";
  /** Wires end at the port of this name. */
  name?: string;
  /** A wire can be dragged from it. */
  plug?: Plug;
  /** A port for data has the colour of its type. */
  colour?: string;
}

/** A dot on the card's border, level with the row in which it is written. */
export function Port({ side, name, plug, colour }: PortProps) {
  const { content, readOnly } = useDrawing();
  const isWired = name !== undefined && content.wired.has(name);
  if (readOnly && !isWired) return null;
  return (
    <span
      className={clsx("port", side, { wired: isWired, data: colour, plug: plug && !readOnly })}
      style={colour ? { color: colour } : undefined}
      data-port={name}
      onPointerDown={plug && ((event) => pressPort(event, plug))}
    />
  );
}
