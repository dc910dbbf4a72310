import type { Site } from "@hilltop/contract";
import { hasStatus, queries, request, useAction, useGet } from "../api.ts";
import { useKept } from "../kept.ts";
import { Card } from "../ui/card.tsx";
import { Field, type Fields, Form } from "../ui/forms.tsx";
import { MarkdownField } from "../ui/markdown.tsx";
import { Loaded } from "../ui/states.tsx";

export function SiteWords() {
  return (
    <Card title="The site">
      <Loaded query={useGet<Site>("/site")}>{(site) => <SiteForm site={site} />}</Loaded>
    </Card>
  );
}

function SiteForm({ site }: { site: Site }) {
  const [edit, setEdit] = useKept<{ typed: Site; expected: Site } | undefined>("site", undefined);
  const { typed = site, expected = site } = edit ?? {};
  const change = (changes: Partial<Site>) => setEdit({ typed: { ...typed, ...changes }, expected });
  const save = useAction(async (_: Fields) => {
    try {
      queries.setQueryData(["/site"], await request("PATCH", "/site", { ...typed, expected }));
      setEdit(undefined);
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      setEdit({ typed, expected: await request("GET", "/site") });
      throw new Error(
        `${(error as Error).message} The front page shows theirs. Save again to replace them with yours.`,
      );
    }
  });
  return (
    <Form action={save} submit="Save" done="Saved.">
      <Field label="The site's name">
        <input
          required
          maxLength={60}
          value={typed.name}
          onChange={({ target }) => change({ name: target.value })}
        />
      </Field>
      <MarkdownField
        label="Its front page"
        value={typed.description}
        onChange={({ target }) => change({ description: target.value })}
      />
    </Form>
  );
}
