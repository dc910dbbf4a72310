import type { Arena, Bot } from "@hilltop/contract";
import { isStaffOf } from "../arena/layout.tsx";

/** Which buttons to offer. The server decides what really is allowed. */
export function rightsOver({ own, reference, status }: Bot, arena: Arena) {
  const { isOpen, access } = arena.you;
  const isIn = status !== "withdrawn" && status !== "banned";
  const isHost = access === "host";
  return {
    isHost,
    mayAddVersion:
      isIn &&
      (own && !reference
        ? isOpen && (arena.settings.accepts !== "nothing" || isStaffOf(arena))
        : isStaffOf(arena)),
    mayRename: isIn && (isHost || (own && isOpen)),
    mayWithdraw: isIn && (isHost || (own && isOpen) || (isStaffOf(arena) && arena.closed)),
  };
}
