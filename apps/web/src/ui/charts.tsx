import type { RankPoint } from "@hilltop/contract";
import { count, formatNumber } from "../format.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 170, 34, 410, 12, 146];
const MAX_BINS = 20;

interface PlotProps {
  label: string;
  /** The labels at the two ends of each axis. */
  across: [string, string];
  down: [string, string];
  children: React.ReactNode;
}

function Plot({ label, across, down, children }: PlotProps) {
  return (
    <svg className="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      <path className="axis" d={`M${LEFT} ${TOP}H${RIGHT}M${LEFT} ${BOTTOM}H${RIGHT}`} />
      <text x={LEFT - 8} y={TOP + 4} textAnchor="end">
        {down[0]}
      </text>
      <text x={LEFT - 8} y={BOTTOM + 4} textAnchor="end">
        {down[1]}
      </text>
      <text x={LEFT} y={HEIGHT - 4}>
        {across[0]}
      </text>
      <text x={RIGHT} y={HEIGHT - 4} textAnchor="end">
        {across[1]}
      </text>
      {children}
    </svg>
  );
}

export function Histogram({ values }: { values: number[] }) {
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  const [low = 0, high = 0] = [distinct[0], distinct.at(-1)];
  // Bins are whole multiples of the gap between scores, or scores that are always odd would leave a comb.
  const gap =
    Math.min(...distinct.slice(1).map((value, index) => value - (distinct[index] ?? 0)), high - low) || 1;
  const size = gap * Math.ceil((high - low + gap) / gap / MAX_BINS);
  const bins = Map.groupBy(values, (value) => Math.floor((value - low) / size));
  const tallest = Math.max(...bins.values().map((games) => games.length));
  const width = (RIGHT - LEFT) / (Math.floor((high - low) / size) + 1);
  const barWidth = Math.min(48, width - 2);
  return (
    <Plot
      label="How many games had each score"
      across={[formatNumber(low), formatNumber(high)]}
      down={[`${tallest}`, "0"]}
    >
      {[...bins].map(([bin, games]) => {
        const height = ((BOTTOM - TOP) * games.length) / tallest;
        return (
          <rect
            key={bin}
            x={LEFT + (bin + 0.5) * width - barWidth / 2}
            y={BOTTOM - height}
            width={barWidth}
            height={height}
            rx={2}
          >
            <title>{`${count(games.length, "game")} from ${formatNumber(Math.min(...games))} to ${formatNumber(Math.max(...games))}`}</title>
          </rect>
        );
      })}
    </Plot>
  );
}

/** Steps from revision to revision, with a break wherever the bot was off the board. */
export function RankChart({ points, latest }: { points: RankPoint[]; latest: number }) {
  const first = points[0]?.revision ?? 0;
  const worst = Math.max(2, ...points.map(({ rank }) => rank ?? 0));
  const x = (revision: number): number => LEFT + ((RIGHT - LEFT) * (revision - first)) / (latest + 1 - first);
  const y = (rank: number): number => TOP + ((BOTTOM - TOP) * (rank - 1)) / (worst - 1);
  const steps = points.map(({ revision, rank }, index) =>
    rank === null
      ? ""
      : `${points[index - 1]?.rank ? "L" : "M"}${x(revision)} ${y(rank)}H${x(points[index + 1]?.revision ?? latest + 1)}`,
  );
  const label = `Ranks in turn: ${points.map(({ rank }) => rank ?? "unranked").join(", ")}`;
  return (
    <Plot label={label} across={[`revision ${first}`, "now"]} down={["1", `${worst}`]}>
      <path className="series" d={steps.join("")} />
    </Plot>
  );
}
