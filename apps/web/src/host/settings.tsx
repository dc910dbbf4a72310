import type { Settings } from "@hilltop/contract";
import { useState } from "react";
import { request, useAction } from "../api.ts";
import { useArena } from "../arena/layout.tsx";
import { Card } from "../ui/card.tsx";
import { Field, type Fields, Form } from "../ui/forms.tsx";

const RANKING_NAMES = {
  mean: "Mean score",
  wins: "Share of wins",
  beaten: "Opponents beaten",
  rating: "Rating",
};

/** Writes a time in the form that a `datetime-local` input takes. */
function localTime(time: string | null): string {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

function parseOptions(text = "{}"): Settings["options"] {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`The game's options are not valid JSON: ${(error as Error).message}`);
  }
}

export function SettingsCard() {
  const { arena, game, path } = useArena();
  const { settings } = arena;
  const [format, setFormat] = useState(settings.format);
  const chosen = game.formats.find(({ id }) => id === format);
  const save = useAction(async ({ title, closesAt, ...fields }: Fields) => {
    const patch: Partial<Settings> = {
      format,
      ranking: fields.ranking as Settings["ranking"],
      gamesPerMatch: Number(fields.gamesPerMatch),
      gamesPerBot: fields.gamesPerBot ? Number(fields.gamesPerBot) : null,
      moveCpuMs: Number(fields.moveCpuMs),
      gameCpuMs: fields.gameCpuMs ? Number(fields.gameCpuMs) : null,
      memoryMb: Number(fields.memoryMb),
      maxBotsPerUser: Number(fields.maxBotsPerUser),
      sourceMb: Number(fields.sourceMb),
      languages: fields.languages?.match(/[^\s,]+/g) ?? null,
      onFault: (fields.onFault as Settings["onFault"] | undefined) ?? settings.onFault,
      publicSources: fields.publicSources === "true",
      options: parseOptions(fields.options),
    };
    // The input has no seconds, so an untouched time is left as it is.
    if (closesAt !== localTime(settings.closesAt))
      patch.closesAt = closesAt ? new Date(closesAt).toISOString() : null;
    return request("PATCH", path, { title, settings: patch });
  });
  const whole = (name: "gamesPerMatch" | "moveCpuMs" | "memoryMb" | "maxBotsPerUser" | "sourceMb") => (
    <input name={name} type="number" required min={1} defaultValue={settings[name]} />
  );
  return (
    <Card title="Settings">
      <Form action={save} submit="Save">
        <h3>At once</h3>
        <Field label="Title">
          <input name="title" required maxLength={120} defaultValue={arena.title} />
        </Field>
        <Field label="Closes at" hint="In your time zone. Empty means never.">
          <input
            key={settings.closesAt}
            name="closesAt"
            type="datetime-local"
            defaultValue={localTime(settings.closesAt)}
          />
        </Field>
        <Field label="Bots a user and role">{whole("maxBotsPerUser")}</Field>
        <Field label="Size of an upload (MB)">{whole("sourceMb")}</Field>
        <Field label="Languages" hint="With commas, such as python, java. Empty allows all.">
          <input name="languages" defaultValue={settings.languages?.join(", ")} />
        </Field>
        <Field label="Sources">
          <select name="publicSources" defaultValue={`${settings.publicSources}`}>
            <option value="false">Private</option>
            <option value="true">Public</option>
          </select>
        </Field>
        <h3>With the next rerun</h3>
        <Field label="Format">
          <select value={format ?? ""} onChange={({ target }) => setFormat(target.value)}>
            {[...new Set([settings.format, ...game.formats.map(({ id }) => id)])].map((id) => (
              <option key={id}>{id}</option>
            ))}
          </select>
        </Field>
        <Field label="Ranked by">
          <select key={format} name="ranking" defaultValue={settings.ranking ?? ""}>
            {(chosen?.rankings ?? [settings.ranking ?? "mean"]).map((ranking) => (
              <option key={ranking} value={ranking}>
                {RANKING_NAMES[ranking]}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Games a match">{whole("gamesPerMatch")}</Field>
        {chosen?.hasShare && (
          <Field label="Games a bot" hint="Empty lets it grow with the number of bots.">
            <input name="gamesPerBot" type="number" min={1} defaultValue={settings.gamesPerBot ?? ""} />
          </Field>
        )}
        <Field label="CPU time a move (ms)">{whole("moveCpuMs")}</Field>
        <Field label="CPU time a game (ms)" hint="Empty means no such limit.">
          <input name="gameCpuMs" type="number" min={1} defaultValue={settings.gameCpuMs ?? ""} />
        </Field>
        <Field label="Memory (MB)">{whole("memoryMb")}</Field>
        {game.fatalFaults.length > 0 && (
          <Field label="A fault">
            <select name="onFault" defaultValue={settings.onFault}>
              <option value="disqualify">Disqualifies the bot</option>
              <option value="forfeit">Costs that game</option>
            </select>
          </Field>
        )}
        {Object.keys(settings.options).length > 0 && (
          <Field label="The game's options, as JSON">
            <textarea
              name="options"
              rows={10}
              spellCheck={false}
              defaultValue={JSON.stringify(settings.options, null, 2)}
            />
          </Field>
        )}
      </Form>
      {save.isSuccess && <p role="status">Saved.</p>}
    </Card>
  );
}
