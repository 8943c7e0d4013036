import { type IDBPDatabase, openDB } from 'idb';

/**
 * Opens on first use, and again after a failure or after the browser has closed it. Each of `steps`
 * makes one version of the database from the one before. To change a database, add a step at the end.
 */
export function lazyDatabase<Schema>(
  name: string,
  steps: ((database: IDBPDatabase<Schema>) => void)[],
): () => Promise<IDBPDatabase<Schema>> {
  let opened: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = (): void => {
    opened = undefined;
  };
  return () => {
    if (!opened) {
      opened = openDB<Schema>(name, steps.length, {
        upgrade(database, fromVersion) {
          for (const step of steps.slice(fromVersion)) step(database);
        },
        // A page that stays open must not hold up a newer version's upgrade.
        blocking(_from, _to, { target }) {
          (target as IDBDatabase).close();
          forget();
        },
        terminated: forget,
      });
      opened.catch(forget);
    }
    return opened;
  };
}
