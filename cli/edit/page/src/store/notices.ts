// Short messages that show over the canvas for a few seconds.

import { create } from "zustand";

export interface Notice {
  text: string;
  tone: "info" | "error";
}

export const useNotices = create<Notice[]>(() => []);

export function dismiss(notice: Notice): void {
  useNotices.setState((notices) => notices.filter((other) => other !== notice), true);
}

export function notify(text: string, tone: Notice["tone"] = "info"): void {
  const notice = { text, tone };
  useNotices.setState((notices) => [...notices.filter((old) => old.text !== text), notice], true);
  setTimeout(() => dismiss(notice), tone === "error" ? 8000 : 3500);
}

/** Shows what was thrown, as in `promise.catch(reportFailure)`. */
export function reportFailure(failure: unknown): void {
  notify(failure instanceof Error ? failure.message : String(failure), "error");
}
