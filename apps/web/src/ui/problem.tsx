import type { Problem } from "@hilltop/contract";
import { Link } from "react-router";
import { pageOf } from "../format.ts";
import { FAULT_NAMES } from "../replay/fault-names.ts";
import { Code } from "./card.tsx";

export function ProblemNotice({ problem }: { problem: Problem }) {
  const { kind, message, file, line, replay, stack, output } = problem;
  return (
    <div className="notice bad stack" role="alert">
      <p>
        <strong>{kind === "build" ? "It doesn't build" : FAULT_NAMES[kind]}.</strong> {message}{" "}
        {kind !== "build" && line !== undefined && `(${file}, line ${line}) `}
        {replay && <Link to={pageOf(replay)}>Watch it happen</Link>}
      </p>
      {(stack ?? output) && <Code label="Details of the problem">{stack ?? output}</Code>}
    </div>
  );
}
