import { Suspense, useEffect } from "react";
import { Link, NavLink, Outlet, useLocation } from "react-router";
import { useUser } from "../api.ts";
import { ROOT } from "../root.ts";
import { storedText } from "../stored.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Title } from "../ui/card.tsx";
import { Loading } from "../ui/states.tsx";

const theme = storedText("hilltop.theme");

export function Shell() {
  const user = useUser();
  const chosen = theme.use();
  const { pathname } = useLocation();
  useEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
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
          Hilltop
        </Link>
        <nav aria-label="Site">
          {user?.admin && <NavLink to="/host">Host</NavLink>}
          <a href={`${ROOT}/docs`}>API</a>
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
        <Boundary key={pathname.split("/", 3).join()}>
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </Boundary>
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
