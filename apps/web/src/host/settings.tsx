import type { Arena, GameInfo, Page } from "@hilltop/contract";
import { USUAL_SETTINGS } from "@hilltop/contract/usual-settings";
import { useNavigate } from "react-router";
import { hasStatus, queries, request, useAction, useAll } from "../api.ts";
import { useGame } from "../arena/game.tsx";
import { useArena } from "../arena/layout.tsx";
import { useKept } from "../kept.ts";
import { Badge } from "../ui/badge.tsx";
import { Card } from "../ui/card.tsx";
import { Field, type Fields, Form } from "../ui/forms.tsx";
import { Loaded } from "../ui/states.tsx";
import { SettingInputs, useEdits, type Values } from "./edits.tsx";
import { useProposals } from "./proposals.tsx";
import { contestFields, nextStageFields, optionFields, playFields, WORD_FIELDS } from "./setting-fields.ts";

const valuesOf = ({ title, description, settings }: Arena): Values => ({ title, description, ...settings });

export function SettingsCard() {
  const [{ arena, path }, game] = [useArena(), useGame()];
  const edits = useEdits(`${path} ${arena.createdAt}`, valuesOf(arena));
  const { propose, question } = useProposals();
  const groups = {
    "At once": [...WORD_FIELDS, ...contestFields(arena.settings, game, edits.format)],
    "With the next rerun, or at once if nothing has been played": playFields(game, edits.format),
    "The game's options, likewise": optionFields(game),
  };
  const fields = Object.values(groups).flat();
  const save = useAction(async (_: Fields) => {
    try {
      const body = { ...edits.changes(fields), expected: edits.expected(fields) };
      const saved = await propose<Arena>({ arena: body });
      queries.setQueryData([path], saved);
      edits.clear(valuesOf(saved));
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      const now = await request<Arena>("GET", path);
      queries.setQueryData([path], now);
      edits.dropStale(valuesOf(now));
      throw new Error(`${(error as Error).message} The form now shows their change beside your other edits.`);
    }
  });
  return (
    <Card
      title="Settings"
      tools={
        edits.isEdited && (
          <>
            <Badge>not saved</Badge>
            <button type="button" onClick={() => edits.clear()}>
              Discard
            </button>
          </>
        )
      }
    >
      <Form action={save} submit="Save" done="Saved.">
        {Object.entries(groups).map(([heading, fields]) => (
          <SettingInputs key={heading} heading={heading} fields={fields} edits={edits} />
        ))}
      </Form>
      {question}
    </Card>
  );
}

const SLUG_FIELD = (
  <Field label="Slug" hint="For its address: a–z, 0–9 and hyphens.">
    <input name="slug" required maxLength={64} autoCapitalize="none" />
  </Field>
);

/** Makes a final, or a division, from this arena's ranked bots. */
export function NextStage() {
  const [{ arena }, game, navigate] = [useArena(), useGame(), useNavigate()];
  const edits = useEdits(`the stage after ${arena.slug}`, {
    ...arena.settings,
    closesAt: null,
    accepts: "versions",
    revealsRounds: false,
  });
  const fields = nextStageFields(game, edits.format);
  const create = useAction(async ({ slug, title, top }: Fields) => {
    const [from, { settings }] = [
      { arena: arena.slug, top: top ? Number(top) : undefined },
      edits.changes(fields),
    ];
    await request("POST", "/arenas", { slug, title, from, settings });
    await navigate(`/arenas/${slug}/manage`);
  });
  return (
    <Card title="Next stage">
      <p className="muted">
        A new arena starts with the best bots of this one, its members and its settings.
      </p>
      <Form action={create} submit="Create">
        <Field label="Its title">
          <input name="title" required maxLength={120} />
        </Field>
        {SLUG_FIELD}
        <Field label="Top ranks" hint="Empty takes all.">
          <input name="top" type="number" min={1} />
        </Field>
        <SettingInputs fields={fields} edits={edits} />
      </Form>
    </Card>
  );
}

export function NewArena() {
  return (
    <Card title="New arena">
      <Loaded query={useAll<Page<GameInfo>>("/games")}>
        {({ items }) => items.length > 0 && <NewArenaForm games={items} />}
      </Loaded>
    </Card>
  );
}

function NewArenaForm({ games }: { games: GameInfo[] }) {
  const navigate = useNavigate();
  const [chosen, choose] = useKept("new game", 0);
  const game = games[chosen] as GameInfo;
  const usual: Values = { ...USUAL_SETTINGS, ...game.defaults, format: game.format };
  const play = useEdits("new play", usual);
  const hasFinalRun = game.formats.find(({ id }) => id === play.format)?.hasFinalRun;
  const contest = useEdits("new contest", { ...usual, finalRun: hasFinalRun ? {} : null });
  const [forContest, forPlay, options] = [
    contestFields(usual, game, play.format),
    playFields(game, play.format),
    optionFields(game),
  ];
  const create = useAction(async ({ slug, title }: Fields) => {
    const settings = {
      ...contest.changes(forContest).settings,
      ...play.changes([...forPlay, ...options]).settings,
    };
    const arena = await request<Arena>("POST", "/arenas", {
      slug,
      game: game.id,
      title: title || undefined,
      settings,
    });
    for (const edits of [play, contest]) edits.clear();
    await navigate(`/arenas/${arena.slug}/manage`);
  });
  return (
    <Form action={create} submit="Create">
      <Field label="Game">
        <select
          value={game.id}
          onChange={({ target }) => {
            choose(target.selectedIndex);
            play.clear();
          }}
        >
          {games.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Title">
        <input name="title" maxLength={120} placeholder={game.title} />
      </Field>
      {SLUG_FIELD}
      <SettingInputs heading="The contest" fields={forContest} edits={contest} />
      <SettingInputs heading="Play" fields={forPlay} edits={play} />
      <SettingInputs heading="The game's options" fields={options} edits={play} />
    </Form>
  );
}
