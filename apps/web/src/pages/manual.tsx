// The pages of `docs/`, for those who have no checkout.
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Components } from "react-markdown";
import { Link, NavLink, useLocation, useParams } from "react-router";
import rehypeSlug from "rehype-slug";
import { MarkdownText } from "../ui/markdown-text.tsx";
import { Loaded } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { NotFoundPage } from "./shell.tsx";

const DOCS = "../../../../docs/";
const TEXTS = import.meta.glob<string>("../../../../docs/**/*.md", { query: "?raw", import: "default" });
const PICTURES = import.meta.glob<string>("../../../../docs/**/*.png", {
  query: "?url",
  import: "default",
  eager: true,
});

const CONTENTS = {
  "first-bot": "My first bot",
  bots: "Writing a bot",
  improving: "Improving a bot",
  calls: "Bots that call",
  formats: "Formats and rankings",
  cli: "The command line",
  api: "The API",
  glossary: "Glossary",
};

/** Links within the docs become links within the site. One to a source file, which the site lacks, becomes text. */
function componentsFor(page: string): Components {
  const resolve = (target: string) => new URL(target, `file:///docs/${page}.md`);
  const keyOf = ({ pathname }: URL): string => pathname.replace("/docs/", DOCS);
  return {
    ...{ h1: "h1", h2: "h2", h3: "h3" },
    img: ({ src, alt }) => <img src={PICTURES[keyOf(resolve(`${src}`))]} alt={alt} />,
    a({ href = "", children }) {
      const url = resolve(href);
      if (url.protocol !== "file:") return <a href={href}>{children}</a>;
      return keyOf(url) in TEXTS ? (
        <Link to={url.pathname.replace(/^\/docs(.*)\.md$/, "/manual$1") + url.hash}>{children}</Link>
      ) : (
        children
      );
    },
  };
}

export function ManualPage() {
  const [page, { hash }] = [useParams()["*"] || "first-bot", useLocation()];
  const read = TEXTS[`${DOCS}${page}.md`];
  const text = useQuery({ queryKey: ["manual", page], queryFn: () => read?.() ?? "", staleTime: "static" });
  useEffect(() => {
    // The shell scrolls to the top of a new page, and this comes after that.
    if (text.data) requestAnimationFrame(() => document.getElementById(hash.slice(1))?.scrollIntoView());
  }, [text.data, hash]);
  if (!read) return <NotFoundPage />;
  return (
    <>
      <Title>{/^# (.*)/.exec(text.data ?? "")?.[1] ?? "Manual"}</Title>
      <nav className="tabs" aria-label="Manual">
        {Object.entries(CONTENTS).map(([name, title]) => (
          <NavLink key={name} to={`/manual/${name}`}>
            {title}
          </NavLink>
        ))}
      </nav>
      <div className="card manual">
        <Loaded query={text}>
          {(markdown) => (
            <MarkdownText components={componentsFor(page)} rehypePlugins={[rehypeSlug]}>
              {markdown}
            </MarkdownText>
          )}
        </Loaded>
      </div>
    </>
  );
}
