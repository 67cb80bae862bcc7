// Bundles the page into editor.js and editor.css, which load nothing else: node build.js [FOLDER].
import { build } from "esbuild";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const folder = dirname(fileURLToPath(import.meta.url));
const output = resolve(process.argv[2] ?? join(folder, "dist"));

/**
 * Returns the name, version and licence of each package that has a file in the bundle.
 * @param {string[]} inputs
 */
function licenceNotices(inputs) {
  const roots = inputs.flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  return [...new Set(roots)].sort().map(noticeOf).join("\n\n");
}

/** @param {string} root */
function noticeOf(root) {
  /** @param {string} name */
  const read = (name) => readFileSync(resolve(folder, root, name), "utf8").trim();
  /** @type {unknown} */
  const manifest = JSON.parse(read("package.json"));
  const { name, version, license } = /** @type {Record<string, string>} */ (manifest);
  const files = readdirSync(resolve(folder, root)).filter((file) =>
    /^(licen.e|notice)/i.test(file),
  );
  const heading = `${name} ${version} (${license}). Its source is the npm package of that name.`;
  return [heading, ...files.map(read)].join("\n\n");
}

const { outputFiles, metafile } = await build({
  absWorkingDir: folder,
  entryPoints: ["src/main.tsx"],
  outdir: "dist",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox117", "safari17"],
  legalComments: "none",
  loader: { ".woff2": "dataurl" },
  logLevel: "warning",
});

/** @param {string} extension */
const bundled = (extension) =>
  outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";

const notices = licenceNotices(Object.keys(metafile.inputs)).replaceAll("*/", "* /");
// The script is also written into pages, where these could end its element or hide its end.
const script = `/*!\n${notices}\n*/\n${bundled(".js")}`.replace(/<(?=!--|\/script)/gi, "\\x3C");

mkdirSync(output, { recursive: true });
writeFileSync(join(output, "editor.js"), script);
writeFileSync(join(output, "editor.css"), bundled(".css"));
