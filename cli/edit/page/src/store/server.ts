// The page's one way to the server.

import type { Failure, Snapshot } from "../protocol/files";
import { parseWithPorts } from "../protocol/ports";

const snapshotText = document.getElementById("snapshot")?.textContent;

/** What `gsgc view` wrote into the page. A page that has this has no server, and is read-only. */
export const snapshot = snapshotText ? (parseWithPorts(snapshotText) as Snapshot) : undefined;

/** The server didn't answer at all, so the same request may work later. */
export class ServerLost extends Error {
  constructor() {
    super("gsgc edit is not running.");
  }
}

/** Posts to `api/ROUTE`. Throws an Error whose message is a sentence for the author. */
export async function post<Reply>(route: string, request: object): Promise<Reply> {
  let response: Response;
  let body: string;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    body = await response.text();
  } catch {
    throw new ServerLost();
  }
  if (!response.ok) {
    throw new Error((JSON.parse(body) as Failure).error);
  }
  return parseWithPorts(body) as Reply;
}
