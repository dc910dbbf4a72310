import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT, UsageError } from "./exit.ts";
import { addLocalCommands } from "./local/commands.ts";
import { addRemoteCommands } from "./remote/commands.ts";
import { addStaffCommands } from "./remote/staff-commands.ts";
import { exitWithLauncher } from "./server/lifetime.ts";
import { printable } from "./terminal/output.ts";

const program = new Command("hilltop")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError()
  .commandsGroup("Help:")
  .helpCommand(true)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

// Each command is loaded when it runs, so that none pays for the others' dependencies.
addLocalCommands(program.commandsGroup("On this machine:"));
addRemoteCommands(program.commandsGroup("With a server:"));
addStaffCommands(program.commandsGroup("Running a contest:"));
program.commandsGroup("Hosting:");
program
  .command("serve")
  .description("run the API and a worker, on the embedded database unless DATABASE_URL is set")
  .action(async () => (await import("./commands/serve.ts")).serve());
program
  .command("api")
  .description("run the API alone, on DATABASE_URL")
  .action(async () => (await import("./commands/api.ts")).api());
program
  .command("worker")
  .description("run a worker alone, on DATABASE_URL and REDIS_URL")
  .action(async () => (await import("./commands/worker.ts")).worker());
program
  .command("migrate")
  .description("bring the schema in DATABASE_URL up to date")
  .action(async () => (await import("./commands/migrate.ts")).migrate());
program
  .command("backup <file>")
  .description("write all that is in DATABASE_URL, or else in the embedded database, to a file")
  .action(async (file) => (await import("./commands/backup.ts")).backup(file));
program
  .command("restore <file>")
  .description("load a backup into an empty DATABASE_URL, or else into the embedded database")
  .action(async (file) => (await import("./commands/restore.ts")).restore(file));
program
  .command("doctor")
  .description("say which languages run here, and how to install the rest")
  .option("--json", "print JSON")
  .option("--command <languages...>", "only print the command that installs these languages, or all")
  .action(async (options) => (await import("./commands/doctor.ts")).doctor(options));

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
exitWithLauncher();
try {
  await program.parseAsync();
} catch (error) {
  console.error(printable(`hilltop: ${error instanceof Error ? error.message : error}`));
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
