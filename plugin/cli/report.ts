import { relative } from "node:path";
import colors from "picocolors";
import type { BuildResult } from "../hosts/build.js";
import { formatReport, isError } from "../hosts/reports.js";
import { exitWhenWritten } from "./exit.js";
import { count } from "./printable.js";

function summary({ reports, compiled, callSites }: BuildResult): string {
  const errors = reports.filter(isError).length;
  const verdict = errors > 0 ? colors.red(count(errors, "error")) : colors.green("no errors");
  return `Checked ${count(compiled, "file")} with ${count(callSites, "call site")}: ${verdict}.`;
}

function printReports({ reports }: BuildResult): void {
  for (const report of reports) console.log(formatReport(report, colors));
}

/** On a terminal, one line that the next replaces. With no project it is only cleared. */
export function showProgress(configFile?: string): void {
  if (!process.stdout.isTTY) return;
  process.stdout.clearLine(0);
  process.stdout.write(configFile ? `${colors.dim(`Reading ${relative(".", configFile)}`)}\r` : "");
}

/** Ends a command. Like `tsc`, it says nothing to a pipe when all is well. */
export function conclude(result: BuildResult): void {
  showProgress();
  printReports(result);
  if (process.stdout.isTTY) console.log(summary(result));
  if (result.reports.some(isError)) process.exitCode = 1;
  // Left to end by itself, Node would first free all that the compiler built.
  exitWhenWritten();
}

/** Ends a round of watching. */
export function announce(outcome: BuildResult | Error): void {
  const isFailure = outcome instanceof Error;
  if (!isFailure) printReports(outcome);
  const said = isFailure ? `${colors.red("error")}: ${outcome.message}` : summary(outcome);
  console.log(`${colors.dim(new Date().toLocaleTimeString())} ${said} Watching for changes.`);
}
