import * as v from 'valibot';

/** Turns a record of one version into the next. It may throw if the record is damaged. */
export type Migration = (record: never) => object;

export interface VersionedFormat<Value> {
  version: number;
  /** The value with its `formatVersion`, ready to be stored. */
  stamp(value: Value): Value & { formatVersion: number };
  /** Migrates a record of any earlier version. Null if it is damaged, or from a later release. */
  read(stored: unknown): Value | null;
}

/** The first migration leads from version 1 to 2. To change a format, add one at the end. */
export function versionedFormat<Value extends object>(
  schema: v.GenericSchema<unknown, Value>,
  migrations: Migration[] = [],
): VersionedFormat<Value> {
  const version = migrations.length + 1;
  return {
    version,
    stamp: (value) => ({ formatVersion: version, ...value }),
    read(stored) {
      try {
        return v.parse(schema, migrate(stored, migrations));
      } catch {
        return null;
      }
    },
  };
}

/** Throws unless the record has a version that the migrations know. */
export function migrate(stored: unknown, migrations: Migration[]): object {
  const from = (stored as { formatVersion: number }).formatVersion;
  if (!Number.isInteger(from) || from < 1 || from > migrations.length + 1)
    throw new Error(`Unknown format version ${from}.`);
  return migrations.slice(from - 1).reduce<object>((record, step) => step(record as never), stored as object);
}
