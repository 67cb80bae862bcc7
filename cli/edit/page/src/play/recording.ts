// The run in a page that `gsgc view` wrote. It has the frame of every moment, and needs no server.

import type { Cursor, Frame, Recording } from "../protocol/play";
import { snapshot } from "../store/server";
import { usePlay } from "./store";

export const recording = snapshot?.recording as Recording | undefined;

const frames: Frame[] = [];
for (const changes of recording?.frames ?? []) {
  const before = frames.at(-1);
  const values = changes.values ? { ...before?.values, ...changes.values } : before?.values;
  frames.push({ ...before, ...changes, values } as Frame);
}

export function showRecorded(cursor: Cursor): void {
  const frame = frames[cursor.moment];
  if (!recording || !frame) {
    return;
  }
  const { moments, cut } = recording;
  const lines = moments[cursor.moment]?.lines ?? [];
  const passed = lines.filter(({ index }) => cursor.line === undefined || index === cursor.line);
  usePlay.setState({ run: { moments, cursor, frame, stale: [], passed, cut } });
}
