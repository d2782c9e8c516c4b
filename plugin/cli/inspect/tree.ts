import colors from "picocolors";
import { count, printable, printableLine } from "../printable.js";
import { type Outline, outline } from "./outline.js";
import type { InspectedTool, Inspection } from "./report.js";

function drawBranches({ branches }: Outline, indent: string): string[] {
  return branches.flatMap((branch, index) => {
    const isLast = index === branches.length - 1;
    const description = branch.description ? colors.dim(`  // ${printableLine(branch.description)}`) : "";
    return [
      `${indent}${isLast ? "└─" : "├─"} ${printableLine(branch.label)}: ${colors.cyan(printableLine(branch.type))}${description}`,
      ...drawBranches(branch, `${indent}${isLast ? "   " : "│  "}`),
    ];
  });
}

function drawTool({ report, declared }: InspectedTool): string[] {
  const { name, tokens, confirm, strict, human, missingDescriptions, strictObstacles = [] } = report;
  const facts = [
    count(tokens, "token"),
    declared.wireName !== name && `for ${printableLine(name)}`,
    strict && "strict",
    confirm && "needs approval",
  ];
  const remark = (label: string, items: string[]): string[] =>
    items.length > 0 ? [`  ${label}: ${printableLine(items.join(", "))}`] : [];
  return [
    `${colors.bold(declared.wireName)}  ${colors.dim(facts.filter(Boolean).join(", "))}`,
    ...(declared.description ? [printable(declared.description).replace(/^(?=.)/gm, "  ")] : []),
    ...drawBranches(outline(declared.wire.schema), "  "),
    ...remark(colors.green("a person supplies"), human),
    ...remark(colors.yellow("no description"), missingDescriptions),
    ...strictObstacles.flatMap((obstacle) => remark(colors.yellow("not strict"), [obstacle])),
    "",
  ];
}

export function drawTree({ provider, encoding, tokens, maxTools = Infinity, tools }: Inspection): string {
  const total = `${count(tools.length, "tool")}, ${count(tokens, "token")} for ${provider}, counted in ${encoding}.`;
  const excess = `This provider takes ${maxTools} tools. Wrap these in searchable() from "ts-chat/searchable".`;
  return [...tools.flatMap(drawTool), total, ...(tools.length > maxTools ? [colors.yellow(excess)] : [])].join("\n");
}
