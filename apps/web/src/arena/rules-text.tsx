import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Code, Scroll } from "../ui/card.tsx";
import { useGame } from "./game.tsx";

/** Headings move down a level, since the page has its own at the top. */
const COMPONENTS: Components = {
  h1: "h2",
  h2: "h3",
  h3: "h4",
  pre: ({ children, node }) => (
    <Code label={`Example at line ${node?.position?.start.line}`}>{children}</Code>
  ),
  table: ({ children, node }) => (
    <Scroll label={`Table at line ${node?.position?.start.line}`}>
      <table>{children}</table>
    </Scroll>
  ),
};

export function RulesText() {
  return (
    <article className="prose stack">
      <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {useGame().rules}
      </Markdown>
    </article>
  );
}
