import type { ModuleFormat } from "./project.js";

// Both compilers give these options the same numbers, and keep them from version to version.
const moduleKind = { esNext: 99, nodeNext: 199 };
const resolutionKind = { nodeNext: 99, bundler: 100 };
const jsxEmit = { react: 2, reactJsx: 4, reactJsxDev: 5 };
const es2022 = 9;

/** The modes in which an import can be resolved: none, CommonJS and ES module. */
export const resolutionModes = [undefined, 1, moduleKind.esNext] as const;

export const lenientResolution = {
  module: moduleKind.esNext,
  moduleResolution: resolutionKind.bundler,
  allowJs: true,
  resolveJsonModule: true,
};

const kept = [
  "alwaysStrict",
  "emitDecoratorMetadata",
  "esModuleInterop",
  "experimentalDecorators",
  "jsxFactory",
  "jsxFragmentFactory",
  "jsxImportSource",
  "strict",
  "strictNullChecks",
  "useDefineForClassFields",
] as const;

/** What to ask of `transpileModule` for code that means what the project's options say, and that Node 20 can run. */
export function transpileRequest<Options>(
  project: Partial<Record<(typeof kept)[number] | "verbatimModuleSyntax", unknown>> & {
    target?: number | undefined;
    jsx?: number | undefined;
  },
  path: string,
  format: ModuleFormat,
): { fileName: string; compilerOptions: Options; reportDiagnostics: true } {
  const isModule = format === "module";
  const { target = es2022, jsx = jsxEmit.reactJsx } = project;
  const compilerOptions = {
    ...Object.fromEntries(kept.map((name) => [name, project[name]])),
    useDefineForClassFields: project.useDefineForClassFields ?? target >= es2022,
    verbatimModuleSyntax: isModule && project.verbatimModuleSyntax === true,
    target: es2022,
    jsx: Object.values(jsxEmit).includes(jsx) ? jsx : jsxEmit.reactJsx,
    sourceMap: true,
    // NodeNext keeps `import()` in CommonJS and `import =` in modules, but takes the format from the extension.
    ...(isModule && !/\.m?ts$/.test(path)
      ? { module: moduleKind.esNext, moduleResolution: resolutionKind.bundler }
      : { module: moduleKind.nodeNext, moduleResolution: resolutionKind.nodeNext }),
  };
  const fileName = isModule ? path.replace(/\.ts$/, ".mts") : path;
  return { fileName, compilerOptions: compilerOptions as Options, reportDiagnostics: true };
}

/** A reference names a tsconfig.json or its folder. */
export const referencedConfigs = (references: readonly { path: string }[] = []): string[] =>
  references.map(({ path }) => (path.endsWith(".json") ? path : `${path}/tsconfig.json`));

export const isDeclarationPath = (path: string): boolean => /\.d\.([cm]?ts|\w+\.ts)$/.test(path);

/** Whether a file is part of the standard library. */
export const isLibraryPath = (path: string): boolean =>
  /\/lib\.(es|dom|webworker|scripthost|decorators)[\w.]*\.d\.ts$/.test(path);
