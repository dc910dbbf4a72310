import { z } from "zod";

/** An option that is a whole number. */
export const whole = (min: number, max: number, usual: number, meaning: string) =>
  z.int().min(min).max(max).default(usual).describe(meaning);
