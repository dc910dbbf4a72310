// Who is signed in. The session is a cookie that no script can read, so the server is asked.
import type { SignIn, User } from "@hilltop/contract";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { hasStatus, ME, queries, request } from "./api.ts";
import { adoptGuestDrafts } from "./editor/kept-drafts.ts";
import { kept } from "./kept.ts";
import { migrateStorage } from "./migrate-storage.ts";
import { IS_EMBED, ROOT } from "./root.ts";
import { forgetSecrets } from "./ui/secrets.tsx";

const otherTabs = new BroadcastChannel(`hilltop.session${ROOT}`);
otherTabs.onmessage = () => {
  writerId = undefined;
  void queries.invalidateQueries({ queryKey: [ME] });
};

/** The user whose drafts this page shows. A session that ends elsewhere leaves it alone, so that nobody's code vanishes as they type. */
let writerId: string | undefined;
export const useWriterId = (): string | undefined => useUser()?.id ?? writerId;

const ifUnknown = (error: unknown): null => {
  if (hasStatus(error, 401)) return null;
  throw error;
};

async function readUser(): Promise<User | null> {
  await migrateStorage();
  const user = await request<User>("GET", ME).catch(ifUnknown);
  const before = queries.getQueryData<User | null>([ME]);
  if (user) adoptGuestDrafts(user.id);
  writerId = user?.id ?? writerId;
  // Nothing that one person was shown may be left for the next.
  if (before !== undefined && before?.id !== user?.id) {
    void queries.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME });
    if (before) forgetSecrets();
    kept.clear();
  }
  return user;
}

export const useSession = (): UseQueryResult<User | null> =>
  useQuery({
    queryKey: [ME],
    queryFn: readUser,
    enabled: !IS_EMBED,
    refetchOnMount: false,
    retryOnMount: false,
  });

/** Null for a stranger. Pages are shown only once this is known. */
export const useUser = (): User | null => useSession().data ?? null;

export async function announceUser(): Promise<void> {
  writerId = undefined;
  otherTabs.postMessage(null);
  await queries.invalidateQueries({ queryKey: [ME] });
}

export async function signIn(proof: SignIn): Promise<void> {
  await request("POST", "/sessions", proof);
  await announceUser();
}

export async function signOut(): Promise<void> {
  await request("DELETE", "/sessions");
  await announceUser();
}
