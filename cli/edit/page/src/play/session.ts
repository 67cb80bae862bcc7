// The run on the server. Requests go one at a time, so that each report follows from the last.

import type {
  Cursor,
  Input,
  Notice,
  Report,
  Requests,
  ScenarioReply,
  StartRequest,
  Value,
  Values,
} from "../protocol/play";
import { create } from "zustand";
import { editsUnderWay } from "../store/editing";
import { notify, reportFailure } from "../store/notices";
import { post, ServerLost } from "../store/server";
import { isUnsaved, useEditor } from "../store/store";
import { revealStop } from "./reveal";
import { currentRun, usePlay, type Run } from "./store";

/** How a run starts. It lasts from one run to the next, until another file is played. */
export type Setup = Pick<StartRequest, "file" | "graph" | "seed" | "variables" | "stubs">;

export const useSetup = create<Setup>(() => ({ file: "", seed: 0, variables: {}, stubs: {} }));

let runId: number | undefined;
/** The unsaved texts of the last reload, as JSON. */
let sentTexts = "";
let lastRequest: Promise<unknown> = Promise.resolve();

function inTurn(request: () => Promise<void> | void): Promise<void> {
  const done = lastRequest.then(request).catch((failure: unknown) => {
    usePlay.setState({ playing: false });
    reportFailure(failure);
  });
  lastRequest = done;
  return done;
}

/** Waits for any edits that are under way. */
async function unsavedTexts(): Promise<Record<string, string>> {
  await editsUnderWay();
  const unsaved = useEditor.getState().files.filter(isUnsaved);
  return Object.fromEntries(unsaved.map(({ file, text }) => [file, text]));
}

export function noticeText({ file, line, message }: Notice): string {
  return file === undefined ? message : `${file}:${line}: ${message}`;
}

function merge(earlier: Run | undefined, report: Report): Run {
  const { oldest, newest, cursor, frame, stale } = report;
  let moments = earlier?.moments ?? [];
  if (report.moments.length > 0) {
    moments = moments.filter(({ number }) => number >= oldest && number <= newest);
    for (const moment of report.moments) {
      moments[moment.number - oldest] = moment;
    }
  }
  const passed = report.moments
    .flatMap(({ lines }) => lines)
    .filter(({ index }) => cursor.line === undefined || index === cursor.line);
  return { moments, cursor, frame, stale, passed };
}

function take(report: Report, earlier: Run | undefined): void {
  const run = merge(earlier, report);
  usePlay.setState(report.stopped ? { run, playing: false } : { run });
  if (report.notices[0]) {
    notify(noticeText(report.notices[0]), "error");
  }
  if (report.stopped) {
    revealStop(run);
  }
}

async function send<Route extends keyof Requests>(route: Route, members: Requests[Route]) {
  if (runId !== undefined) {
    take(await post<Report>(`play/${route}`, { run: runId, ...members }), currentRun());
  }
}

function sendTexts(unsaved: Record<string, string>): Promise<void> {
  sentTexts = JSON.stringify(unsaved);
  return send("reload", { unsaved });
}

/** A function makes its request when its turn comes, and may by then have none. */
export function ask<Route extends keyof Requests>(
  route: Route,
  request: Requests[Route] | (() => Requests[Route] | undefined),
): Promise<void> {
  return inTurn(async () => {
    const members = typeof request === "function" ? request() : request;
    if (members) {
      await send(route, members);
    }
  });
}

function endOnServer(): void {
  if (runId !== undefined) {
    // If the server has gone, so has the run.
    post("play/end", { run: runId }).catch(() => undefined);
  }
  runId = undefined;
}

async function requestStart(setup: Setup): Promise<Report | Pick<Report, "notices">> {
  const { breakpoints } = usePlay.getState();
  return post("play/start", { ...setup, breakpoints, unsaved: await unsavedTexts() });
}

/** Starts a run in place of any other. If the graph has errors, the other goes on. */
export function start(playing: boolean): Promise<void> {
  return inTurn(async () => {
    let setup = useSetup.getState();
    let reply = await requestStart(setup);
    // A mistake that is in no file is in the setup, which an edit has outdated.
    if (!("run" in reply) && reply.notices.every(({ file }) => file === undefined)) {
      setup = { ...setup, variables: {}, stubs: {} };
      reply = await requestStart(setup);
      if ("run" in reply) {
        useSetup.setState(setup);
        notify("The pinned values and answers no longer fit the graph, so they were cleared.");
      }
    }
    if (!("run" in reply)) {
      notify(`This can't be played yet. ${reply.notices.map(noticeText)[0] ?? ""}`, "error");
      return;
    }
    endOnServer();
    runId = reply.run;
    sentTexts = "";
    usePlay.setState({ playing });
    take(reply, undefined);
  });
}

function forgetRun(): void {
  endOnServer();
  usePlay.setState({ run: undefined, playing: false });
}

export function end(): Promise<void> {
  usePlay.setState({ playing: false });
  return inTurn(forgetRun);
}

let wantedCursor: Cursor | undefined;

/** A drag asks for more places than the server can show, so only the latest is sent. */
export function seek(cursor: Cursor): Promise<unknown> {
  const isAsked = wantedCursor !== undefined;
  wantedCursor = cursor;
  return isAsked
    ? lastRequest
    : ask("seek", () => {
        const latest = wantedCursor ?? cursor;
        wantedCursor = undefined;
        return latest;
      });
}

/** An input with an empty label is left out of the transcript. */
export function give(step: Input, label: string): Promise<void> {
  return inTurn(async () => {
    // The click that sends an event may also have ended an edit, which is meant to come first.
    const unsaved = await unsavedTexts();
    if (JSON.stringify(unsaved) !== sentTexts) {
      await sendTexts(unsaved);
    }
    await send("input", { step, label });
  });
}

/** This is asked for all along, so it is also how the page learns that the server has lost the run. */
export function reload(): Promise<void> {
  return inTurn(async () =>
    sendTexts(await unsavedTexts()).catch((failure: unknown) => {
      if (!(failure instanceof ServerLost)) {
        forgetRun();
      }
      throw failure;
    }),
  );
}

/** Makes a host node answer so from now on, and in the runs that follow. */
export function setStub(type: string, stub: Values): Promise<void> {
  useSetup.setState(({ stubs }) => ({ stubs: { ...stubs, [type]: stub } }));
  return give({ stubs: { [type]: stub } }, `Change how ${type} answers`);
}

/** Gives a variable a value before the runs that follow start, or without one, stops doing so. */
export function pin(name: string, value: Value | undefined): void {
  const others = Object.entries(useSetup.getState().variables).filter(([key]) => key !== name);
  const variables = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
  useSetup.setState({ variables });
}

/** Returns nothing after saying why the run can't be a scenario. */
export async function scenarioText(): Promise<string | undefined> {
  await reload();
  const reply = await post<ScenarioReply>("play/scenario", { run: runId });
  if (reply.text === undefined) {
    const reason = reply.notices.map(noticeText)[0] ?? "";
    notify(`The graph as it is now can't repeat this run: ${reason}`, "error");
  }
  return reply.text;
}
