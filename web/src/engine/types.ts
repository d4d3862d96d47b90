export type * from "../generated/engine";
