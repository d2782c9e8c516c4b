import { dirname, normalize } from "node:path";
import { canonical, findUp } from "./paths.js";
import { createTransform, type Transform, type TransformOptions } from "./transform.js";

/** The part of webpack's loader context that Turbopack has too. */
interface LoaderContext {
  resourcePath: string;
  rootContext: string;
  /** Set by webpack alone. */
  webpack?: boolean;
  getOptions(): TransformOptions;
  addDependency(file: string): void;
  cacheable?(isCacheable: boolean): void;
  callback(error: Error | null, code?: string, map?: object): void;
}

const transforms = new Map<string | undefined, Transform>();

/** Those that Next.js looks for. It does not know npm-shrinkwrap.json. */
const lockfiles = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];

/** Turbopack fails on a dependency outside its root, which it finds by the lockfile and does not pass on. */
function watchableFolder({ rootContext, webpack }: LoaderContext): string {
  if (webpack) return "";
  const lockfile = findUp(rootContext, ...lockfiles);
  return `${canonical(lockfile ? dirname(lockfile) : rootContext)}/`;
}

/** For Turbopack and webpack. It gives TypeScript, so it must run before the loader that compiles it. */
export default function loader(this: LoaderContext, text: string, map?: object): void {
  const options = this.getOptions();
  const transform = transforms.get(options.project) ?? createTransform(options);
  transforms.set(options.project, transform);
  const result = transform(this.resourcePath, text);
  if (result) {
    // Turbopack caches every loader, so there the list must also hold what could become a dependency.
    const paths = new Set([...result.dependencies, ...result.neighbours()]);
    const folder = watchableFolder(this);
    for (const path of paths) if (path.startsWith(folder)) this.addDependency(normalize(path));
    this.cacheable?.(false);
  }
  if (result?.error) this.callback(result.error);
  else if (result?.insertions.length) this.callback(null, result.code, { ...result.map() });
  else this.callback(null, text, map);
}
