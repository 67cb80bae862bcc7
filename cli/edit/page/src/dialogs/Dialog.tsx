// One modal dialog at a time, which code can wait for.

import "./dialogs.css";
import type { ReactNode } from "react";
import { create } from "zustand";

interface Shown {
  label: string;
  content: ReactNode;
  cancel: () => void;
}

const useShown = create<{ shown?: Shown }>(() => ({}));

/** Shows a dialog until its content calls `answer`. Escape, or a click outside, gives undefined. */
export function showDialog<Answer>(
  label: string,
  render: (answer: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    function answer(value?: Answer) {
      // Closing the element, and not just removing it, gives the focus back.
      document.querySelector("dialog")?.close();
      useShown.setState({ shown: undefined });
      resolve(value);
    }
    useShown.getState().shown?.cancel();
    useShown.setState({ shown: { label, content: render(answer), cancel: () => answer() } });
  });
}

function openModally(dialog: HTMLDialogElement | null) {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>("input, .primary")?.focus();
}

export function DialogHost() {
  const { shown } = useShown();
  return (
    shown && (
      <dialog
        key={shown.label}
        ref={openModally}
        aria-label={shown.label}
        onCancel={shown.cancel}
        onMouseDown={(event) => event.target === event.currentTarget && shown.cancel()}
      >
        {shown.content}
      </dialog>
    )
  );
}
