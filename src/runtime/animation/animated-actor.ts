/** What an animation needs of an actor. Components and fields are named as a file names them. */
export interface AnimatedActor {
  readonly parent: AnimatedActor | undefined;
  /** The first child of that name. */
  child(name: string): AnimatedActor | undefined;
  /** An object inside it may be changed in place, and is then given to `set`. */
  component(name: string): Readonly<Record<string, unknown>> | undefined;
  set(component: string, field: string, value: unknown): void;
}
