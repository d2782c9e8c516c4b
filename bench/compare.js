const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * Runs the contenders in turn, round after round, and gives one row for each figure that they report.
 * A contender checks that it really did the work, then returns its figures by unit, lower being better:
 * `{ ms: 12, MB: 80 }`. Ours are named "ts-chat...", floors "floor...", and the rest are peers.
 */
export async function compare(work, contenders, { rounds = 5, warmups = 1, average = median } = {}) {
  const samples = {};
  for (let round = -warmups; round < rounds; round++) {
    for (const [name, measure] of Object.entries(contenders)) {
      const figures = await measure();
      for (const [unit, value] of round < 0 ? [] : Object.entries(figures)) {
        samples[unit] ??= {};
        samples[unit][name] = [...(samples[unit][name] ?? []), value];
      }
    }
  }
  return Object.entries(samples).map(([unit, byName]) => ({
    work,
    unit,
    figures: Object.entries(byName).map(([name, values]) => ({ name, value: average(values) })),
  }));
}

/** A row that shows what one of our figures is made of. */
export function breakdown(work, unit, parts) {
  const figures = Object.entries(parts).map(([name, value]) => ({ name, value }));
  return { work, unit, figures: figures.sort((a, b) => b.value - a.value), isBreakdown: true };
}

/** The milliseconds that `work` takes. */
export async function elapsed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
