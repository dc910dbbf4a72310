/** The network's codes, and Postgres's for a lost connection, a server that stops or starts, and one that is full. */
const CODES =
  /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|0800[0136]|57P0[123]|25P03|53300)$/;

/** The driver's own errors have no code. */
const MESSAGES =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;

/** Whether a query failed for want of a database, so that the same one may work later. */
export function isOutage(error: { code?: string | undefined; message: string }): boolean {
  return CODES.test(error.code ?? "") || MESSAGES.test(error.message);
}
