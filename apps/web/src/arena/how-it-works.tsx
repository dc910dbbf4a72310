// What an arena's format, ranking and limits mean, for someone who has never seen one.
import type { Ranking, Tournament } from "@hilltop/contract";
import { Link } from "react-router";
import { Card } from "../ui/card.tsx";
import { useGame } from "./game.tsx";
import { useArena } from "./layout.tsx";

const SERIES =
  "Two bots play a series: one match in each order of seats, on the same seeds. Whoever wins more games takes it.";
const LEVEL = "A level series is played again on new seeds, twice at most, and then goes to the better seed.";

const FORMATS: Record<string, string> = {
  "round-robin": "Every bot plays every opponent, and all matches have the same seeds.",
  ladder:
    "Each bot plays a share of games against opponents of about its own strength, and is ranked once it has had them.",
  solo: "Each bot plays alone, and all get the same seeds.",
  melee:
    "The bots play together, in seats that are drawn by lot. When the field changes, all play a new round, and only that counts.",
  panel:
    "Each bot plays the host's reference bots, on the same seeds. Other entrants have no say in its score.",
  knockout: `After closing, the bots are drawn into a bracket, and whoever loses is out. ${SERIES} ${LEVEL}`,
  "double-knockout": `After closing, the bots are drawn into a bracket, and whoever loses twice is out. ${SERIES} ${LEVEL}`,
  swiss: `After closing, each bot meets in every round a new opponent with as many points. ${SERIES} That gives a point, and a draw half.`,
};

const RANKINGS: Record<Ranking, string> = {
  mean: "Bots are ranked by their mean score.",
  wins: "Bots are ranked by their share of wins. A tie splits the win.",
  beaten: "Bots are ranked by how many opponents they finish ahead of, on average.",
  rating:
    "Bots are ranked by a rating, which is 25 for a middling bot. Beating a strong opponent raises it more.",
  place: "Bots are placed by how far they have come.",
};

export function HowItWorks({ format, ranking, clock }: Tournament["settings"]) {
  const [{ arena }, game] = [useArena(), useGame()];
  const order =
    format === "swiss"
      ? "Bots are placed by points, then by their opponents' points (Buchholz), then by those of the bots that they beat."
      : RANKINGS[ranking ?? "mean"];
  const directions = arena.roles.map((role) => ` For a ${role}, ${game.better[role]} is better.`);
  return (
    <Card title="How it is decided">
      <p>{FORMATS[format ?? ""]}</p>
      <p>
        {order}
        {ranking === "mean" && directions}
      </p>
      <p>
        Only {clock === "counted" ? "the work that your bot does" : "your bot's own CPU time"} counts toward
        its limits, so a busy server costs you nothing. Passing a limit, crashing or making an illegal move is
        a <Link to="/manual/bots#faults">fault</Link>.
      </p>
      <p>
        Reference bots are the host's yardsticks: they play, and take no rank. House bots come with the game,
        for you to try yours against. A bot can draw its thinking on its own replays, as{" "}
        <Link to="/manual/bots#marks">marks</Link>.
      </p>
    </Card>
  );
}
