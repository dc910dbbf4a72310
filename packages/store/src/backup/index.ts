export { BackupError, type Counts } from "./format.ts";
export { checkBackup } from "./read.ts";
export { restoreBackup } from "./restore.ts";
export { writeBackup } from "./write.ts";
