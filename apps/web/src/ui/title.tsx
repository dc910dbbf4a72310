import { useSite } from "../site.ts";

export function Title({ children }: { children: string }) {
  return <title>{`${children} · ${useSite().name}`}</title>;
}
