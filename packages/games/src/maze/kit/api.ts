// What a maze bot can call. In a bot these are globals, and `takeTurn` also gets them as its argument.

export type Direction = "North" | "East" | "South" | "West";
export type Entity = `Entities.${string}`;
export type Item = `Items.${string}`;

export interface Api {
  North: Direction;
  East: Direction;
  South: Direction;
  West: Direction;
  Entities: Record<"Bush" | "Hedge" | "Treasure", Entity>;
  Items: Record<"Gold" | "Weird_Substance", Item>;
  Unlocks: { Mazes: string };

  /** False if a wall is in the way. */
  move(direction: Direction): boolean;
  can_move(direction: Direction): boolean;
  get_pos_x(): number;
  get_pos_y(): number;
  get_world_size(): number;
  get_entity_type(): Entity | null;
  /** Where the treasure is. */
  measure(): [x: number, y: number] | null;
  plant(entity: Entity): boolean;
  use_item(item: Item, n?: number): boolean;
  harvest(): boolean;
  can_harvest(): boolean;
  num_items(item: Item): number;
  num_unlocked(unlock: string): number;
  set_world_size(size: number): void;
  clear(): void;
  random(): number;
  get_tick_count(): number;
  get_time(): number;
  quick_print(...values: unknown[]): void;
  print(...values: unknown[]): void;
  do_a_flip(): void;
}
