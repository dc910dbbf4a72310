package main;

import hilltop.kit.Kit;

/** The arena's constants. */
public class Controller {
  public static final int FIELD_SIZE = 11;
  /** The move limit, in nanoseconds. It comes from a call, so javac can't copy it into a bot. */
  public static final long MAX_TURN_TIME = Kit.moveLimit();
}
