import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type * as fs from "typescript/fs";
import type * as native from "typescript/sync";
import { attempt } from "../../../src/core/attempt.js";
import { insertInto, toInsertion } from "../insertions.js";
import {
  isDeclarationPath,
  lenientResolution,
  referencedConfigs,
  resolutionModes,
  transpileRequest,
} from "../options.js";
import type { Inlining, OutputFile, Project, Report } from "../project.js";
import { restoreSourceMap } from "../source-maps.js";
import type { SourceFile } from "../syntax.js";
import { type NativeCompiler, type NativeModule, nativeChecker } from "./checker.js";
import { askEach } from "./questions.js";

export function toReports(module: NativeModule, diagnostics: readonly native.Diagnostic[]): Report[] {
  return module.sortAndDeduplicateDiagnostics(diagnostics).map((diagnostic) => {
    const { category, code, fileName: file, startPosition: position } = diagnostic;
    return {
      severity: category === module.DiagnosticCategory.Error ? "error" : "warning",
      code,
      text: module.flattenDiagnosticMessage(diagnostic, "\n"),
      location: file && position ? { file, line: position.line + 1, column: position.character + 1 } : undefined,
    };
  });
}

export function nativeProject(
  compiler: NativeCompiler & Pick<typeof fs, "createFileSystemLayer">,
  snapshot: native.Snapshot,
  configFile: string,
): Project {
  const { module, api } = compiler;
  const project = snapshot.getConfiguredProject(configFile);
  if (!project) throw new Error(`Cannot read ${configFile}.`);
  const { program } = project;
  const options = program.getCompilerOptions();
  const references = referencedConfigs(program.getProjectReferences());
  const declares = options.declaration === true || options.composite === true;
  const sourceFile = (path: string): SourceFile | undefined => program.getSourceFile(path) as SourceFile | undefined;
  let resolver: native.ModuleResolver | undefined;

  function filesWhere(
    mayBe: (name: string) => boolean,
    is: (metadata: native.SourceFileMetadata) => boolean,
  ): string[] {
    const names = program.getSourceFileNames().filter(mayBe);
    const metadata = askEach(api, names, (name) => program.getSourceFileMetadata.gen(name));
    return names.filter((_, index) => is(metadata[index] as native.SourceFileMetadata));
  }

  function referencedSources(): Set<string> {
    const sources = new Set<string>();
    const configs = new Set(references);
    for (const path of configs) {
      const config = attempt(() => api.parseConfigFile(path));
      for (const name of config?.fileNames ?? []) sources.add(name);
      for (const further of referencedConfigs(config?.projectReferences)) configs.add(further);
    }
    return sources;
  }

  /** There is no transformer hook, so the compiler emits an edited copy of each file that has call sites. */
  function emitJavaScript(
    files: readonly string[],
    inlinings: ReadonlyMap<SourceFile, readonly Inlining[]>,
  ): OutputFile[] {
    const edits = new Map(
      [...inlinings].map(([file, list]) => [file.fileName, { file, insertions: list.map(toInsertion) }]),
    );
    const edited = snapshot.update({
      fileSystem: compiler.createFileSystemLayer(
        [...edits].map(([name, { file, insertions }]) => [name, insertInto(file.text, insertions)]),
      ),
      fileNotifications: { changed: [...edits.keys()] },
      ensurePrograms: true,
    });
    const { outputFiles } = (edited.getConfiguredProject(configFile) as native.Project).program.getJavaScriptEmit(
      files,
    );
    edited.dispose();
    return [...outputFiles].map(([path, { text, sourceFileName = "" }]) => {
      const edit = options.sourceMap || options.inlineSourceMap ? edits.get(sourceFileName) : undefined;
      return edit ? restoreSourceMap({ path, text }, edit.file, edit.insertions) : { path, text };
    });
  }

  return {
    roots: program.getRootFileNames(),
    references,
    noEmitOnError: options.noEmitOnError === true,
    configFiles: () => program.getConfigFileNames(),
    files: () =>
      filesWhere(
        () => true,
        ({ isDefaultLibrary }) => !isDefaultLibrary,
      ),
    ownFiles() {
      const referenced = referencedSources();
      return filesWhere(
        (name) => !isDeclarationPath(name) && !referenced.has(name),
        ({ isFromExternalLibrary }) => !isFromExternalLibrary,
      );
    },
    sourceFile,
    text(path) {
      const text = attempt(() => readFileSync(path, "utf8"));
      // The compiler also reads UTF-16.
      return text === undefined || text.includes("\0") ? (sourceFile(path)?.text ?? "") : text.replace(/^\uFEFF/, "");
    },
    checker: () => nativeChecker(compiler, project),
    resolveImports: (imports) =>
      askEach(api, imports, function* ({ file, specifier }) {
        const asked = resolutionModes.map((mode) => program.getResolvedModule.gen(file, specifier, mode ?? 0));
        return (yield* module.all(...asked)).flatMap((found) => found?.resolvedFileName ?? []);
      }),
    locate(specifier, importer) {
      resolver ??= api.createModuleResolver({ ...options, ...lenientResolution });
      const found = resolver.resolveModuleName(specifier, dirname(importer)).resolvedModule;
      return found?.isExternalLibraryImport ? undefined : found?.resolvedFileName;
    },
    check: (files) =>
      toReports(
        module,
        api
          .batch(
            program.getConfigFileParsingDiagnostics.gen(),
            program.getSyntacticDiagnostics.gen(files),
            program.getProgramDiagnostics.gen(),
            program.getSemanticDiagnostics.gen(files),
            program.getGlobalDiagnostics.gen(),
            ...(declares ? [program.getDeclarationDiagnostics.gen(files)] : []),
          )
          .flat(),
      ),
    emit(files, inlinings) {
      if (options.noEmit || files.length === 0) return [];
      const code = files.filter((path) => !path.endsWith(".json"));
      const declarations = declares && code.length > 0 ? [...program.getDeclarationEmit(code).outputFiles] : [];
      // `check` reports an output that would overwrite a source, but unlike `tsc` these methods still give it.
      const sources = new Set<string>(program.getSourceFileNames());
      return [
        ...(options.emitDeclarationOnly ? [] : emitJavaScript(files, inlinings)),
        ...declarations.map(([path, { text }]) => ({ path, text })),
      ].filter(({ path }) => !sources.has(path.replace(/\.map$/, "")));
    },
    transpile(path, text, format) {
      const output = api.transpileModule(text, transpileRequest(options, path, format));
      return {
        code: output.outputText,
        map: output.sourceMapText ?? "",
        reports: toReports(module, output.diagnostics ?? []),
      };
    },
    close(): void {
      resolver?.dispose();
      snapshot.dispose();
    },
  };
}
