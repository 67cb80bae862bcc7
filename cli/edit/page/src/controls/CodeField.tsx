import "./controls.css";
import clsx from "clsx";
import { useLayoutEffect, useRef, useState, type RefObject } from "react";
import type { Mention, Path } from "../protocol/outline";
import { edit, type EditOptions } from "../store/editing";
import { activeFile, findFile, sourceOf, useReadOnly } from "../store/store";
import { serverCompletion } from "./completion";
import { Highlighted } from "./Highlighted";
import { openLineEditor } from "./lineEditor";

export interface CodeFieldProps {
  text: string;
  /** The field or statement. It gives the completions, and is set unless there is a `commit`. */
  path?: Path;
  /** `origin` names the file and outline in which typing began. Pass it on to `edit`. */
  commit?: (text: string, origin: EditOptions) => Promise<unknown>;
  /** The default is the active file. */
  file?: string;
  mentions?: Mention[];
  label?: string;
  placeholder?: string;
  /** It is a line of text, and no expression. */
  prose?: boolean;
  /** It is on a card: as small as its text, and out of the way of the Tab key. */
  compact?: boolean;
  /** The default is whether the file is read-only. */
  disabled?: boolean;
  className?: string;
}

/** One spell of typing in a field, with the field as it was when that began. */
interface Typing {
  props: CodeFieldProps;
  pointer?: { x: number; y: number };
}

/** Keeps an editor in `box` while there is typing. Also gives the text that is on its way to the file. */
function useTyping(box: RefObject<HTMLElement | null>) {
  const [typing, setTyping] = useState<Typing>();
  const [sent, setSent] = useState<string>();
  useLayoutEffect(() => {
    const parent = box.current;
    if (!typing || !parent) {
      return undefined;
    }
    const { text, path, label = "Value", file = activeFile()?.file ?? "", commit } = typing.props;
    const origin = { file, seen: findFile(file)?.reading };
    const completion = serverCompletion(
      (draft, cursor) =>
        path &&
        origin.seen && {
          ...sourceOf({ file, text: origin.seen.text }),
          field: path,
          draft,
          cursor,
        },
    );
    function finish(value: string | undefined, byKey: boolean) {
      if (value !== undefined && value !== text) {
        setSent(value);
        const made =
          commit?.(value, origin) ?? edit(path ? [{ op: "set", path, value }] : [], origin);
        void made.then(() => setSent((latest) => (latest === value ? undefined : latest)));
      }
      if (byKey) {
        parent?.focus();
      }
      setTyping(undefined);
    }
    return openLineEditor({ parent, text, label, pointer: typing.pointer, completion, finish });
  }, [typing, box]);
  return { typing, setTyping, sent };
}

/**
 * An expression, a name or a text. A canvas has thousands of these, so it is plain markup until it is
 * clicked or gets the focus. Enter or leaving keeps what was typed, and Escape drops it.
 */
export function CodeField(props: CodeFieldProps) {
  const { compact, prose, label = "Value" } = props;
  const box = useRef<HTMLSpanElement>(null);
  const { typing, setTyping, sent } = useTyping(box);
  const readOnly = useReadOnly();
  const locked = props.disabled ?? readOnly;
  const text = sent ?? props.text;

  function begin(pointer?: Typing["pointer"]) {
    if (!locked && !typing) {
      setTyping({ props: { ...props, text }, pointer });
    }
  }
  return (
    <span
      ref={box}
      className={clsx("field code-field", props.className, {
        code: !prose,
        compact,
        locked,
        "typing nodrag nopan nokey": typing,
      })}
      role={typing ? undefined : "textbox"}
      aria-label={typing ? undefined : label}
      aria-readonly={locked || undefined}
      tabIndex={compact || typing ? -1 : 0}
      // The click opens the editor, so that a card can still be dragged by its fields.
      onMouseDown={(event) => !typing && !locked && event.preventDefault()}
      onClick={(event) =>
        !event.shiftKey &&
        !event.ctrlKey &&
        !event.metaKey &&
        begin({ x: event.clientX, y: event.clientY })
      }
      onDoubleClick={(event) => !locked && event.stopPropagation()}
      onFocus={() => begin()}
      onKeyDown={(event) => {
        if (event.target === box.current && event.key === "Enter") {
          event.preventDefault();
          begin();
        }
      }}
    >
      <span className={clsx("code-field-text", { placeholder: text === "" })}>
        {text === "" ? (
          props.placeholder
        ) : (
          <Highlighted
            text={text}
            mentions={sent === undefined ? props.mentions : []}
            prose={prose}
          />
        )}
      </span>
    </span>
  );
}
