/** What stands where an erased user's words were. */
export const ERASED = {
  user: "Erased user",
  bot: "Erased bot",
  message: "The details were erased with the bot's owner.",
};

/** An erased bot keeps its row on a board for a while, but plays no more. */
export const canPlay = ({ author }: { author: string }): boolean => author !== ERASED.user;
