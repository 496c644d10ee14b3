// Bundles the front end into the Python package. The same sources give the same bytes.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: {
    library: "src/library.tsx",
    stub: "src/stub.ts",
    published: "src/published/page.ts",
    worker: "src/published/worker.ts",
  },
  outdir: "../designlab/ui/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "eof",
  logLevel: "warning",
});
