/** How a process shares out the connections that it may have. */
export interface ConnectionBudget {
  queries: number;
  /** For BullMQ, when the queues are in Postgres. It keeps one of them to listen on. */
  queues: number;
}

export const FEWEST_CONNECTIONS = 5;
export const USUAL_CONNECTIONS = 16;

/** The API and the worker each listen for notifications on a connection outside the pools. */
const LISTENERS = 2;

export function shareConnections(total = USUAL_CONNECTIONS): ConnectionBudget {
  const queues = Math.max(2, Math.floor(total / 4));
  return { queries: total - LISTENERS - queues, queues };
}
