// What is thrown through the interpreter. It is no exception of the bot's language, so no bot can catch it.

export class GameOver {}

export function endGame(): never {
  throw new GameOver();
}

export class Exit {
  readonly code: number;

  constructor(code: number) {
    this.code = code;
  }
}
