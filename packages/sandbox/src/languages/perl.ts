import { dirname } from "node:path";
import { SUPPORT } from "../runtimes/process/recipe.ts";
import { findPrograms } from "../runtimes/process/toolchain.ts";
import { nativeLanguage } from "./native.ts";

/** It has no build, because even checking Perl's syntax runs parts of the program. */
export const perl = nativeLanguage<"perl">({
  id: "perl",
  title: "Perl",
  aliases: ["pl"],
  extensions: [".pl"],
  otherExtensions: [".pm"],
  entryPattern: /STDIN|<>/,
  sample: 'print "1\\n";',
  install: { apt: ["perl"] },
  findToolchain: () => findPrograms(["perl"], ["--version"], ["/etc/perl"]),
  support: { "HilltopStart.pm": "$| = 1; srand $ENV{HILLTOP_SEED}; 1;\n" },
  env: () => ({ PERL_HASH_SEED: "0" }),
  run: ({ entry, tools }) => [
    tools.perl,
    "-I.",
    `-I./${dirname(entry)}`,
    `-I${SUPPORT}`,
    "-MHilltopStart",
    `./${entry}`,
  ],
});
