import Markdown, { type Components, defaultUrlTransform, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Code, Scroll } from "./card.tsx";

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
  // Loading a picture would tell another server who our visitors are.
  img: ({ src, alt }) => <a href={defaultUrlTransform(`${src}`)}>{alt || "A picture"}</a>,
};

export type MarkdownProps = Pick<Options, "children" | "components" | "rehypePlugins">;

/** HTML stays text, and a link that would run a script leads nowhere. */
export function MarkdownText({ children, components, rehypePlugins }: MarkdownProps) {
  return (
    <article className="prose stack">
      <Markdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={rehypePlugins}
        components={{ ...COMPONENTS, ...components }}
      >
        {children}
      </Markdown>
    </article>
  );
}
