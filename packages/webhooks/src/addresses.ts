import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");

export function isPublicAddress(address: string): boolean {
  // This also unwraps an IPv4 address that is written as IPv6.
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

export function refusalOf(host: string): string {
  return `${host} is not a public address. A host can allow it with HILLTOP_WEBHOOK_ALLOW_PRIVATE=1.`;
}

/** Whether the URL's host is private on the face of it. Other names are judged when they are resolved. */
export function namesPrivateHost({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, "");
  return isIP(host) ? !isPublicAddress(host) : host === "localhost" || host.endsWith(".localhost");
}

/** The socket connects to the very addresses that were checked, so a name can't change its answer in between. */
export function publicOnly(resolve: LookupFunction = lookup): LookupFunction {
  return (hostname, options, done) =>
    resolve(hostname, options, (error, found, family) => {
      if (error) return done(error, found, family);
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
      done(addresses.every(isPublicAddress) ? null : new Error(refusalOf(hostname)), found, family);
    });
}
