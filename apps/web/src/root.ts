const given = document.querySelector<HTMLMetaElement>("meta[name=hilltop-root]")?.content ?? "";

/** The path that the site is under, such as `/contest`, or else empty. The server writes it into the page. */
export const ROOT = given.startsWith("/") ? given.slice(0, -1) : "";

export const SITE_URL = location.origin + ROOT;

/** Whether this page is one that other sites may frame. It then acts as a stranger, whoever is signed in. */
export const IS_EMBED = location.pathname.replace(ROOT, "").startsWith("/embed/");
