import { Fragment } from "react";
import { formatTime } from "../format.ts";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { useArena } from "./layout.tsx";

/** The organiser's own words, and the schedule. */
export function About() {
  const { description, settings, traits } = useArena().arena;
  const { opensAt, freezesAt, closesAt, finalRun } = settings;
  const schedule = Object.entries({ Opens: opensAt, Freezes: freezesAt, Closes: closesAt })
    .flatMap(([name, time]) => (time ? { name, time } : []))
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  if (!description && schedule.length === 0) return null;
  const afterwards = traits.hasBracket
    ? "The bracket is drawn and played"
    : finalRun && "The final run is played";
  return (
    <div className={description && schedule.length > 0 ? "with-aside" : "columns"}>
      {description && (
        <section className="card" aria-label="About this arena">
          <Markdown>{description}</Markdown>
        </section>
      )}
      {schedule.length > 0 && (
        <Card
          title="Schedule"
          tools={
            <span className="muted small">
              Your time: {new Intl.DateTimeFormat().resolvedOptions().timeZone}
            </span>
          }
        >
          <dl className="facts">
            {schedule.map(({ name, time }) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>
                  <time dateTime={time}>{formatTime(time)}</time>
                </dd>
              </Fragment>
            ))}
            {closesAt && afterwards && (
              <>
                <dt>Then</dt>
                <dd>{afterwards}</dd>
              </>
            )}
          </dl>
        </Card>
      )}
    </div>
  );
}
