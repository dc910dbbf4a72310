/** The message of each of these is for the user. `field` names the part of their input that caused it. */
export class StoreError extends Error {
  readonly field: string | undefined;

  constructor(message: string, field?: string) {
    super(message);
    this.field = field;
  }
}

export class NotFound extends StoreError {}

/** An idempotency key has come again, with another request. */
export class KeyReused extends StoreError {}

/** A name that must be unique is in use. */
export class Taken extends StoreError {}
