/** How a value is kept. `read` gives null for a record that is damaged, or from a later release. */
export interface RecordFormat<Value> {
  stamp(value: Value): unknown;
  read(stored: unknown): Value | null;
}

/** A site's origin, perhaps with a time or another number. */
export type RecordKey = string | [origin: string, at: number];

export interface Table<Value, TableKey extends RecordKey = string> {
  get(key: TableKey): Promise<Value | null>;
  /** In order. With an origin, only those that have it and a time. */
  keys(origin?: string): Promise<TableKey[]>;
  count(): Promise<number>;
  has(key: TableKey): Promise<boolean>;
  /**
   * The only way to write. `change` gets the latest value within the transaction, and null deletes it.
   * A record that cannot be read is set aside, never lost.
   */
  update(key: TableKey, change: (latest: Value | null) => Value | null): Promise<Value | null>;
  /** Tells of each change, whichever page has made it. Returns the function that ends the subscription. */
  subscribe(listener: (origin: string) => void): () => void;
}

/** `together` makes all of its changes in one transaction. Its work may wait only for the tables. */
export type Database<Tables> = Tables & {
  together<Result>(work: (tables: Tables) => Promise<Result>): Promise<Result>;
};
