import { once } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import { messageOf } from "../../core/text.js";
import { withDeadline } from "../../tool/deadline.js";

// Synchronous engines run in threads, since ending the thread is the only cap that holds whatever they are doing.

const MAX_RUNNING = 4;
const IDLE_MS = 30_000;
const HEAP_MB = 512;

type Reply<Result> = { result: Result } | { error: string };

export interface JobOptions {
  /** Milliseconds that the job may run. Waiting for a thread and starting one do not count. */
  timeout: number;
  signal: AbortSignal | undefined;
  /** A thread serves one key only, so what it keeps between jobs stays useful. */
  key?: string;
}

export interface WorkerPool<Job, Result> {
  (job: Job, options: JobOptions): Promise<Result>;
  /** Starts a thread if there is none, so that it loads while the caller gathers a job that has no key. */
  prepare(): void;
}

/** The thread's side: `start` loads the engine, and gives the function that does a job. */
export function serveJobs<Job, Result>(start: () => Promise<(job: Job) => Result | Promise<Result>>): void {
  const started = start();
  parentPort?.on("message", async (job: Job | undefined) => {
    try {
      const handle = await started;
      parentPort?.postMessage({ result: job && (await handle(job)) });
    } catch (error) {
      parentPort?.postMessage({ error: messageOf(error) });
    }
  });
  // The first message reports a failure to load.
  started.catch(() => {});
}

async function ask<Result>(worker: Worker, job: unknown, signal?: AbortSignal): Promise<Reply<Result>> {
  worker.postMessage(job);
  return (await once(worker, "message", { signal }))[0];
}

/** Runs jobs in threads of `entry`. Idle threads are reused for a while, and never keep the process alive. */
export function workerPool<Job, Result>(entry: URL): WorkerPool<Job, Result> {
  const idle = new Map<Worker, { key: string | undefined; timer: NodeJS.Timeout }>();
  const waiting: (() => void)[] = [];
  const loaded = new WeakSet<Worker>();
  let running = 0;

  const claim = (worker: Worker): Worker => {
    clearTimeout(idle.get(worker)?.timer);
    idle.delete(worker);
    worker.ref();
    return worker;
  };

  const release = (worker: Worker, key: string | undefined): void => {
    worker.unref();
    idle.set(worker, { key, timer: setTimeout(() => claim(worker).terminate(), IDLE_MS).unref() });
    if (idle.size > MAX_RUNNING) claim(idle.keys().next().value as Worker).terminate();
  };

  const start = (): Worker => {
    // The program's own flags, such as a TypeScript loader, would only slow the thread down.
    const worker = new Worker(entry, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    return worker.on("error", () => claim(worker));
  };

  const run = async (job: Job, { timeout, signal, key }: JobOptions): Promise<Reply<Result>> => {
    signal?.throwIfAborted();
    const worker = claim([...idle].find(([, state]) => state.key === key)?.[0] ?? start());
    try {
      const greeting = loaded.has(worker) ? {} : await ask(worker, undefined, signal);
      if ("error" in greeting) throw new Error(String(greeting.error));
      loaded.add(worker);
      const reply = await withDeadline(timeout, signal, (limited) => ask<Result>(worker, job, limited));
      release(worker, key);
      return reply;
    } catch (error) {
      worker.terminate();
      throw error;
    }
  };

  const submit = async (job: Job, options: JobOptions): Promise<Result> => {
    if (running < MAX_RUNNING) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      const reply = await run(job, options);
      if ("error" in reply) throw new Error(reply.error);
      return reply.result;
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };

  const prepare = (): void => {
    if (running + idle.size === 0) release(start(), undefined);
  };
  return Object.assign(submit, { prepare });
}
