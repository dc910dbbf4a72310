import { defineGame } from "hilltop/game";
import { programReferee } from "hilltop/game/program";

export default defineGame({
  id: "connect-four",
  title: "Connect Four",
  summary: "Drop discs into seven columns, and get four in a line.",
  format: "round-robin",
  roles: [{ id: "player", better: "higher" }],
  defaults: { ranking: "wins" },
  // The referee scores a fault as a loss, so none need disqualify.
  fatalFaults: [],
  referee: programReferee(["python3", "referee.py"]),
});
