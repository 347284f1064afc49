// Starts `kharnage lsp`, which does all the work.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "kharnage.path";

// By name, because the language of a TOML file depends on which other extensions are installed.
const FILES = ["**/*.{rhai,scenario}", "**/kharnage.toml", "**/{factions,languages}/*.{toml,ftl}"];

let client: LanguageClient | undefined;
/** Each restart waits for the one before it. */
let restarting: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const restart = (): Promise<void> => {
    const next = (): Promise<void> => start(context);
    return (restarting = restarting.then(next, next));
  };
  context.subscriptions.push(
    commands.registerCommand("kharnage.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function start(context: ExtensionContext): Promise<void> {
  await deactivate();
  const command = program();
  // Windows looks for a program in the working folder first, which must not be a stranger's project.
  const options = { cwd: context.extensionPath };
  try {
    await promisify(execFile)(command, ["lsp", "--help"], options);
  } catch {
    void offerTheSetting(command);
    return;
  }
  const documentSelector = FILES.map((pattern) => ({ scheme: "file", pattern }));
  client = new LanguageClient("kharnage", "Kharnage", { command, args: ["lsp"], options }, { documentSelector });
  await client.start();
}

/** "Copy as path" on Windows gives a path in quotes. */
function program(): string {
  const written = workspace.getConfiguration().get(SETTING, "").trim();
  return written.replace(/^"(.*)"$/, "$1").replace(/^~(?=[/\\])/, homedir) || "kharnage";
}

async function offerTheSetting(command: string): Promise<void> {
  const message = `Cannot run "${command} lsp". Install kharnage 0.2 or later, or say where it is.`;
  if (await window.showErrorMessage(message, "Set its path")) {
    await commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}
