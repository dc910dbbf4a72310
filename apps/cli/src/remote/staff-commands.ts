import { type Command, Option } from "commander";
import { gameOption, wholeNumber } from "../arguments.ts";
import { addArenaCommand, addServerCommand } from "./commands.ts";

const arenas = () => import("../commands/arena.ts");
const people = () => import("../commands/people.ts");

export function addStaffCommands(program: Command): void {
  addArenaCommand(program, "arena", "create, change or show an arena", [
    "course --game catch-the-cat --set visibility=private --set format=panel",
    `course --set freezesAt=2027-01-24T17:00 --set 'finalRun={"gamesPerMatch":200}'`,
    "final --from league --top 8 --set format=knockout --set revealsRounds=true",
  ])
    .option("--game <game>", "create it, for this game")
    .option("--title <title>", "its title")
    .option("--description <file>", "a Markdown file that describes it")
    .option("--from <arenas...>", "create it, with the ranked bots of these arenas")
    .option("--top <rank>", "only those with this rank or a better one", wholeNumber(1, 1e6))
    .option("--skip <rank>", "but not those with this rank or a better one", wholeNumber(0, 1e6))
    .option(
      "--set <name=value>",
      "a setting; a value is JSON or text, and a time is local, now or none",
      gameOption,
    )
    .action(async (arena, options) => (await arenas()).arena(arena, options));

  addArenaCommand(program, "roster", "make accounts from a class list, each with a single-use link", [
    "course class.csv --preview",
    "course class.xlsx --team Groups --links links.csv",
  ])
    .argument(
      "<file>",
      "CSV or .xlsx with a column of names, and perhaps of student numbers, mail addresses and teams",
    )
    .option("--preview", "say what would happen, and change nothing")
    .option("--name <heading>", "the column of whole names")
    .option("--first-name <heading>", "the column of first names")
    .option("--last-name <heading>", "the column of last names")
    .option("--student-id <heading>", "the column of student numbers")
    .option("--email <heading>", "the column of mail addresses")
    .option("--team <heading>", 'the column of teams; as for each of these, "" means none')
    .option("--encoding <name>", "the file's encoding, such as windows-1250")
    .option("--public-names", "let the names into an arena that outsiders can see")
    .option("--links <file>", "write the links to this CSV file, for a mail merge")
    .action(async (arena, file, options) => (await people()).roster(arena, file, options));

  addArenaCommand(program, "members", "list an arena's members, or add or change one", [
    "course",
    "course grace --access assistant",
    "course ada --until 2027-02-02T17:00",
  ])
    .argument("[name]", "a user's name")
    .addOption(new Option("--access <access>", "what they may do").choices(["host", "assistant", "entrant"]))
    .option("--team <team>", "their team, or none")
    .option("--until <time>", "an extension for them and their team, or none")
    .option("--link", "make a single-use link that signs them in")
    .option("--remove", "take them out of the arena")
    .action(async (arena, name, options) => (await people()).members(arena, name, options));

  addArenaCommand(program, "teams", "list an arena's teams, or change one", [
    "course",
    "course owls --rename Larks",
  ])
    .argument("[name]", "a team's name")
    .option("--rename <name>", "its new name")
    .option("--until <time>", "its extension, or none")
    .action(async (arena, name, options) => (await people()).teams(arena, name, options));

  addArenaCommand(program, "reveal", "reveal a bracket's next round, or end a freeze", ["course"]).action(
    async (arena, options) => (await arenas()).reveal(arena, options),
  );

  addArenaCommand(program, "export", "write the grades, or the counted sources", [
    "course grades.csv",
    "course canvas.csv --gradebook",
    "course sources.zip",
  ])
    .argument("<file>", "a .csv for the grades, or a .zip for the sources")
    .option("--gradebook", "only the scores, under the class list's own columns, for a course system")
    .action(async (arena, file, options) => (await arenas()).exportArena(arena, file, options));

  addArenaCommand(program, "log", "list what an arena's staff have done", ["course"]).action(
    async (arena, options) => (await arenas()).log(arena, options),
  );

  addArenaCommand(program, "delete", "delete an arena for good", ["course"])
    .option("--confirm <slug>", "its slug again, in place of being asked")
    .action(async (arena, options) => (await arenas()).deleteArena(arena, options));

  addServerCommand(program, "user", "suspend or erase a user, or make them a link", [
    'mallory --suspend "Spam"',
    "ada --erase",
  ])
    .argument("<name>", "the user's name")
    .option("--suspend <reason>", "as the admin: keep them from signing in")
    .option("--restore", "as the admin: end their suspension")
    .option("--link", "as the admin: make a single-use link that signs them in")
    .option("--erase", "as the admin or that user: remove their name, details, sources and logs")
    .option("--confirm <name>", "their name again, in place of being asked")
    .action(async (name, options) => (await people()).user(name, options));
}
