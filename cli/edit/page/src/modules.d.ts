// What TypeScript can't know about the files that the bundler imports.

declare module "*.css";

/** Imported `with { type: "text" }`, so that a worker can be started without a file of its own. */
declare module "elkjs/lib/elk-worker.min.js" {
  const source: string;
  export default source;
}
