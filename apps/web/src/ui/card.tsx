import { type ReactNode, useId } from "react";

export function Card({
  title,
  tools,
  children,
}: {
  title: ReactNode;
  tools?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {tools && <div className="row">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

/** A box that scrolls when its content is too large, by keyboard too. */
export function Scroll({
  label,
  className = "",
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <section className={`scroll ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Code({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Scroll label={label} className="code">
      <pre>{children}</pre>
    </Scroll>
  );
}

/** A heading that starts with "#" stands over numbers. */
export function Table({
  label,
  columns,
  isShort = false,
  children,
}: {
  label: string;
  columns: string[];
  /** Scrolls, where it would make the page long. */
  isShort?: boolean;
  children: ReactNode;
}) {
  return (
    <Scroll label={label} className={isShort ? "short" : ""}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className={column.startsWith("#") ? "number" : undefined}>
                {column.replace("#", "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </Scroll>
  );
}
