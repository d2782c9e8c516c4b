/** Ends the process once its output is written, since a user's module may have left a timer or a connection open. */
export function exitWhenWritten(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

/** Waits for a module to load. Were nothing left that could end the wait, Node would exit without a word. */
export function unlessStuck<T>(file: string, loading: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stuck = (): void =>
      reject(
        new Error(
          `${file} never finished loading: a top-level await in it, or in a module that it imports, waits for a promise that nothing can settle.`,
        ),
      );
    process.once("beforeExit", stuck);
    loading.finally(() => process.off("beforeExit", stuck)).then(resolve, reject);
  });
}
