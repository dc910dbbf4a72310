/** The exports of the module that we call. They are many times quicker than wasmoon's wrappers. */
export interface LuaApi {
  stackSave(): number;
  stackRestore(pointer: number): void;
  lua_gettop(state: number): number;
  lua_settop(state: number, index: number): void;
  lua_rotate(state: number, index: number, places: number): void;
  lua_type(state: number, index: number): number;
  lua_toboolean(state: number, index: number): number;
  lua_tonumberx(state: number, index: number, isNumber: 0): number;
  lua_tolstring(state: number, index: number, length: 0): number;
  lua_rawlen(state: number, index: number): bigint;
  lua_pushnil(state: number): void;
  lua_pushboolean(state: number, value: number): void;
  lua_pushinteger(state: number, value: bigint): void;
  lua_pushnumber(state: number, value: number): void;
  lua_pushlstring(state: number, address: number, length: number): number;
  lua_pushvalue(state: number, index: number): void;
  lua_pushcclosure(state: number, pointer: number, upvalues: number): void;
  lua_newuserdatauv(state: number, bytes: number, values: 0): number;
  lua_createtable(state: number, items: number, fields: number): void;
  lua_rawset(state: number, index: number): void;
  lua_concat(state: number, count: number): void;
  lua_callk(state: number, args: number, results: number, context: 0, continuation: 0): void;
  lua_error(state: number): never;
  luaL_where(state: number, level: number): void;
  luaL_checkstack(state: number, slots: number, message: 0): void;
}
