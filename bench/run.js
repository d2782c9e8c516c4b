// Runs bench/suites/*.js, or those named on the command line, and prints a Markdown table for each.
// A suite's default export resolves to the rows that `compare` gives.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";

const folder = new URL("suites/", import.meta.url);
const all = readdirSync(folder).flatMap((file) => (file.endsWith(".js") ? basename(file, ".js") : []));
const asked = process.argv.slice(2);

const number = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });
const list = (figures) => figures.map(({ name, value }) => `${name} ${number(value)}`).join(", ");

function format({ work, unit, figures, isBreakdown }) {
  if (isBreakdown) return `| ${work} | ${unit} | ${list(figures)} | | | |`;
  const ours = figures.filter(({ name }) => name.startsWith("ts-chat"));
  const floors = figures.filter(({ name }) => name.startsWith("floor"));
  const peers = figures.filter((figure) => !ours.includes(figure) && !floors.includes(figure));
  const best = Math.min(...peers.map(({ value }) => value));
  const ratios = peers.length > 0 ? ours.map(({ value }) => `${(best / value).toFixed(2)}x`).join(", ") : "";
  return `| ${work} | ${unit} | ${list(ours)} | ${list(peers)} | ${ratios} | ${list(floors)} |`;
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : all) {
  if (!all.includes(name)) throw new Error(`No suite "${name}". Choose from: ${all.join(", ")}.`);
  const { default: suite } = await import(new URL(`${name}.js`, folder));
  const rows = await suite();
  console.log(`\n## ${name}\n\n| work | unit | ours | peers | best peer / ours | floors |\n|---|---|---|---|---|---|`);
  for (const row of rows) console.log(format(row));
}
