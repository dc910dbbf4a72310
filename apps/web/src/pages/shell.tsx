import { Suspense, useEffect } from "react";
import { Link, NavLink, Outlet, useLocation } from "react-router";
import { hasStatus } from "../api.ts";
import { ROOT } from "../root.ts";
import { signOut, useSession } from "../session.ts";
import { useSite } from "../site.ts";
import { storedText } from "../stored.ts";
import { Boundary } from "../ui/boundary.tsx";
import { ActionButton } from "../ui/forms.tsx";
import { Secrets } from "../ui/secrets.tsx";
import { Failure, Loaded, Loading } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";

const theme = storedText("hilltop.theme");

export function Shell() {
  const session = useSession();
  const [user, { name }] = [session.data, useSite()];
  const chosen = theme.use();
  const { pathname } = useLocation();
  useEffect(() => {
    document.documentElement.dataset.theme = chosen ?? "";
  }, [chosen]);
  useEffect(() => {
    if (pathname) window.scrollTo(0, 0);
  }, [pathname]);
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

  return (
    <>
      <header className="top">
        <a className="skip" href="#main">
          Skip to the content
        </a>
        <Link to="/" className="brand">
          <img src={`${ROOT}/icon.svg`} alt="" width={26} height={26} />
          <span className="clip">{name}</span>
        </Link>
        <nav aria-label="Site">
          {user?.admin && <NavLink to="/host">Host</NavLink>}
          <NavLink to="/manual/first-bot">Manual</NavLink>
          <a className="roomy" href={`${ROOT}/docs`}>
            API
          </a>
          <NavLink to="/account" className="clip">
            {user ? user.name : "Sign in"}
          </NavLink>
          <button
            type="button"
            className="quiet"
            aria-label="Dark theme"
            aria-pressed={isDark}
            onClick={() => theme.set(isDark ? "light" : "dark")}
          >
            ◐
          </button>
        </nav>
      </header>
      <main id="main" className="stack">
        <Secrets />
        {hasStatus(session.error, 403) ? (
          <>
            <Failure error={session.error} />
            <div>
              <ActionButton act={signOut}>Sign out</ActionButton>
            </div>
          </>
        ) : (
          <Loaded query={session}>
            {() => (
              // With another user, every part of the page begins afresh.
              <Boundary key={`${user?.id} ${pathname.split("/", 3)}`}>
                <Suspense fallback={<Loading />}>
                  <Outlet />
                </Suspense>
              </Boundary>
            )}
          </Loaded>
        )}
      </main>
    </>
  );
}

export function NotFoundPage() {
  return (
    <>
      <Title>Not found</Title>
      <h1>There is no such page</h1>
      <Link to="/">See the arenas</Link>
    </>
  );
}
