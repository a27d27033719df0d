// `tsc --checkJs` for new scripts. The command itself would also report on every unchecked script that they import.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import ts from "typescript";

const unchecked = JSON.parse(readFileSync(new URL("unchecked.json", import.meta.url), "utf8"));
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const checked = fileNames.filter((name) => !unchecked.includes(relative(".", name).replaceAll("\\", "/")));
const program = ts.createProgram(checked, options);
const problems = [...errors, ...checked.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)))];

console.log(ts.formatDiagnostics(problems, ts.createCompilerHost(options)) || `${checked.length} scripts have sound types.`);
process.exitCode = problems.length ? 1 : 0;
