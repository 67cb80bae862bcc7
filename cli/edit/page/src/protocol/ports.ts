// Many fields have the same port, and a port may have many choices. So the server sends each port
// once, in the outline's `ports`, and a field's `port` arrives as an index into those.

import type { Port } from "./outline";

/** Parses what the server sent, and gives each field of any outline in it its port. */
export function parseWithPorts(json: string): unknown {
  const value: unknown = JSON.parse(json);
  attachPorts(value, undefined);
  return value;
}

function attachPorts(value: unknown, outer: Port[] | undefined): void {
  if (typeof value !== "object" || value === null) {
    return;
  }
  const members = value as Record<string, unknown>;
  const ports = "graphs" in members && "ports" in members ? (members.ports as Port[]) : outer;
  for (const member of Object.values(members)) {
    attachPorts(member, ports);
  }
  if (ports && typeof members.port === "number") {
    members.port = ports[members.port];
  }
}
